import type { Span, Token } from '../annotation.ts';
import { isNameLabel } from '../labels.ts';
import type { IndianLanguage } from '../languages.ts';
import { spellInitials } from './initials.ts';
import { plainSpelling } from './plain-spelling.ts';
import type { Spelling } from './ranker.ts';
import { MAX_SPELLINGS, type Speller } from './speller.ts';
import type { Targets } from './targets.ts';

export interface TransliteratedWord extends Span {
  readonly native: string;
  /** Up to five other spellings, the likeliest first. */
  readonly alternatives: readonly string[];
}

/** Capitals are asked for too, since chat's "nhi" can pass for an abbreviation. */
function isInitials({ label, text }: Token): boolean {
  return isNameLabel(label) && label.endsWith('A') && text === text.toUpperCase();
}

function alternativesTo(native: string, spellings: readonly Spelling[]): string[] {
  const alternatives: string[] = [];
  for (const other of spellings) {
    if (other.native !== native && alternatives.length < MAX_SPELLINGS - 1) alternatives.push(other.native);
  }
  return alternatives;
}

/** Spells each token that has a target, in the light of its neighbours. */
export function convertTokens(
  tokens: readonly Token[],
  targets: Targets,
  spellerOf: (language: IndianLanguage) => Speller,
): TransliteratedWord[] {
  const plain = tokens.map(({ text }) => plainSpelling(text));
  const registers: Partial<Record<IndianLanguage, boolean>> = {};
  const words: TransliteratedWord[] = [];
  // From the right, since a Tamil word's ending depends on how the next word is spelt.
  let next = '';
  for (let at = tokens.length - 1; at >= 0; at--) {
    const language = targets[at];
    const following = next;
    next = '';
    if (language === undefined) continue;
    const { text, start, end, label } = tokens[at];
    const speller = spellerOf(language);
    const spellings = speller.spell(plain[at]);
    if (spellings.length === 0) continue;
    const formal = (registers[language] ??= speller.isFormal(plain));
    const initials = isInitials(tokens[at]) ? spellInitials(plain[at], language) : '';
    next =
      initials ||
      speller.choose(spellings, {
        before: at > 0 ? plain[at - 1] : '',
        word: plain[at],
        after: at + 1 < plain.length ? plain[at + 1] : '',
        formal: formal || isNameLabel(label),
      });
    const native = formal ? speller.join(next, following) : next;
    words.push({ text, start, end, native, alternatives: alternativesTo(native, spellings) });
  }
  return words.reverse();
}

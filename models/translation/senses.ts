import type { Token } from '../annotation.ts';
import { isNameLabel } from '../labels.ts';

/** Where a cue is looked for: in the neighbouring word, or anywhere on that side within the clause. */
export type Place = 'previous' | 'next' | 'earlier' | 'later';

/** A word with one of the spellings has this gloss, and not its usual one, where one of the cues is in the place. */
export type SenseRule = readonly [spellings: string, place: Place, cues: string, gloss: string];

/** The gloss that its neighbours give the token `at`, if any. `glosses` are the usual ones of all the tokens. */
export type SenseChooser = (
  tokens: readonly Token[],
  glosses: readonly (string | null)[],
  at: number,
) => string | undefined;

interface Sense {
  readonly step: number;
  readonly reach: number;
  readonly cues: ReadonlySet<string>;
  readonly gloss: string;
}

const CLAUSE_REACH = 12;
const CLAUSE_END = /^[.,;:!?।"(]/;
const PLURAL = /[^isu]s$/;
const PAST_OF_BEING = ['was', 'were', 'was not', 'was there', 'happened', 'done'];

/** `pastForms` are the glosses that the cue PAST stands for. */
export function createSenseChooser(rules: readonly SenseRule[], pastForms: readonly string[]): SenseChooser {
  const past = new Set([...PAST_OF_BEING, ...pastForms]);
  const sensesOf = new Map<string, Sense[]>();
  for (const [spellings, place, cues, gloss] of rules) {
    const sense = {
      step: place === 'next' || place === 'later' ? 1 : -1,
      reach: place === 'next' || place === 'previous' ? 1 : CLAUSE_REACH,
      cues: new Set(cues.split(' ').map((cue) => cue.replaceAll('_', ' '))),
      gloss,
    };
    for (const word of spellings.split(' ')) sensesOf.set(word, [...(sensesOf.get(word) ?? []), sense]);
  }

  function isCue({ cues }: Sense, { text, label }: Token, gloss: string | null): boolean {
    if (cues.has('ANY') || cues.has(text.toLowerCase())) return true;
    if (isNameLabel(label)) return cues.has('NAME');
    if (label === 'en') return cues.has('ENGLISH') || (cues.has('PLURAL') && PLURAL.test(text));
    return gloss !== null && (cues.has(gloss) || (cues.has('PAST') && past.has(gloss)));
  }

  return (tokens, glosses, at) =>
    sensesOf.get(tokens[at].text.toLowerCase())?.find((sense) => {
      for (let distance = 1; distance <= sense.reach; distance++) {
        const other = at + sense.step * distance;
        if (other < 0 || other >= tokens.length || CLAUSE_END.test(tokens[other].text)) return sense.cues.has('EDGE');
        if (isCue(sense, tokens[other], glosses[other])) return true;
      }
      return false;
    })?.gloss;
}

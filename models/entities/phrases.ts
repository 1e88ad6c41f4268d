import { mix } from '../text/hash.ts';
import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { tokenize } from '../text/tokenizer.ts';
import { isWord, NUMBER, PUNCTUATION } from '../text/token-kinds.ts';
import { Tokens } from '../text/tokens.ts';
import { lazy } from '../lazy.ts';
import { Mark, type NameList } from '../words/marks.ts';
import { Spelling } from '../words/spelling.ts';
import { HASH, MARKS, ROOT_HASH } from '../words/facts.ts';
import type { WordMemo } from '../words/word-memo.ts';

/** The mark of a whole name, for each entity type. */
export const TYPE_MARKS = [Mark.person, Mark.place, Mark.organization, Mark.otherName] as const;

const MAX_PHRASE_TOKENS = 12;

const extend = (phrase: number, word: number): number => mix(mix(phrase, 0x20), word);

const scratch = lazy(() => ({ tokens: new Tokens(), spelling: new Spelling() }));

/** The hashes of the first word of a name, of its first two, and so on. Signs in it don't count, nor as a rule numbers. */
export function phraseHashes(name: string, withNumbers = false): number[] {
  const { tokens, spelling } = scratch();
  const hashes: number[] = [];
  tokenize(name, tokens);
  for (let token = 0; token < tokens.count; token++) {
    const isNumber = withNumbers && hashes.length > 0 && tokens.kind[token] === NUMBER;
    if (!isWord(tokens.kind[token]) && !isNumber) continue;
    const { hash } = spelling.read(name, tokens.start[token], tokens.end[token]);
    hashes.push(hashes.length === 0 ? hash : extend(hashes[hashes.length - 1], hash));
  }
  return hashes;
}

export const NO_MATCH = 0;
export const MATCH_KINDS = 1 + 2 * TYPE_MARKS.length;

/** Finds listed names in a text, leftmost and longest. */
export class PhraseMatcher {
  /** For each token: NO_MATCH, 1 + its type where a name begins, or 5 + its type further on in a name. */
  readonly match = new Uint8Array(MAX_TEXT_LENGTH);
  private readonly spelling = new Spelling();
  private readonly list: NameList;
  private readonly isOwn: boolean;

  /** A user's own list has names of one word, and numbers count in it. Any other must be the lexicon that the memo reads. */
  constructor(list: NameList, isOwn: boolean) {
    this.list = list;
    this.isOwn = isOwn;
  }

  find(text: string, tokens: Tokens, rows: Int32Array, { facts, width }: WordMemo): void {
    const { match, list, isOwn } = this;
    for (let first = 0; first < tokens.count; first++) {
      match[first] = NO_MATCH;
      if (isOwn ? !isWord(tokens.kind[first]) : (facts[rows[first] * width + MARKS] & Mark.startsPhrase) === 0)
        continue;
      let hash = facts[rows[first] * width + HASH];
      let marks = isOwn ? list.read(hash) : facts[rows[first] * width + MARKS];
      let type = isOwn ? typeOf(marks || list.read(facts[rows[first] * width + ROOT_HASH])) : -1;
      let last = first;
      const limit = Math.min(tokens.count, first + MAX_PHRASE_TOKENS);
      for (let token = first + 1; marks & Mark.startsPhrase && token < limit; token++) {
        const isNumber = isOwn && tokens.kind[token] === NUMBER;
        if (!isWord(tokens.kind[token]) && !isNumber) {
          if (joinsWords(text, tokens, token)) continue;
          break;
        }
        const at = rows[token] * width;
        const shorter = hash;
        hash = extend(
          shorter,
          isNumber ? this.spelling.read(text, tokens.coreStart[token], tokens.coreEnd[token]).hash : facts[at + HASH],
        );
        marks = list.read(hash);
        // The last word may have an ending.
        const found = typeOf(
          marks === 0 && facts[at + ROOT_HASH] !== 0 ? list.read(extend(shorter, facts[at + ROOT_HASH])) : marks,
        );
        if (found < 0) continue;
        type = found;
        last = token;
      }
      if (type < 0) continue;
      match[first] = 1 + type;
      while (first < last) match[++first] = 1 + TYPE_MARKS.length + type;
    }
  }
}

function typeOf(marks: number): number {
  for (let type = 0; type < TYPE_MARKS.length; type++) if (marks & TYPE_MARKS[type]) return type;
  return -1;
}

function joinsWords(text: string, { kind, start, end }: Tokens, token: number): boolean {
  return kind[token] === PUNCTUATION && end[token] - start[token] === 1 && '.&-'.includes(text[start[token]]);
}

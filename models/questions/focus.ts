import { isGrammar, NOUN_CUES, QUESTION_CUES } from './cues.ts';
import type { Question, Term } from './terms.ts';

// "The name of the team" and "what kind of team" ask for a team.
const TRANSPARENT_CUES: ReadonlySet<string> = new Set(['name', 'kind']);
// "ki" also marks a yes-or-no question and "ke" an object, so any other question word says more.
const WEAKNESS: Readonly<Record<string, number>> = { whether: 3, what: 2, who: 1 };
const PRECEDES_ITS_NOUN: ReadonlySet<string> = new Set(['which', 'howmany', 'howmuch', 'what', 'ofwhat', 'whichone']);
const REACH = 8;

export const isContent = ({ meaning, cue, isName }: Term): boolean => meaning !== 0 && !isName && !isGrammar(cue);

/** Where the word that does the asking is, or -1. */
export function findQuestionWord({ terms, isEnglish }: Question): number {
  let found = -1;
  let least = Infinity;
  terms.forEach(({ cue }, at) => {
    if (!QUESTION_CUES.has(cue)) return;
    const weakness = isEnglish ? 0 : (WEAKNESS[cue] ?? 0);
    if (weakness < least || (weakness === least && weakness > 0)) [found, least] = [at, weakness];
  });
  return found;
}

/** The first term that passes `test`, going from `from` in the direction of `step`, within reach. */
export function nearest(
  terms: readonly Term[],
  from: number,
  step: 1 | -1,
  test: (term: Term) => boolean,
  reach = REACH,
): Term | undefined {
  for (let at = from + step; at >= 0 && at < terms.length && Math.abs(at - from) <= reach; at += step) {
    if (test(terms[at])) return terms[at];
  }
  return undefined;
}

export const isCuedNoun = ({ cue }: Term): boolean => NOUN_CUES.has(cue);

const isOpaque = (term: Term): boolean => isContent(term) && !TRANSPARENT_CUES.has(term.cue);

/** The noun that the question word at `asker` governs: "team" in "kon team", "team er naam ki" and "what team". */
export function findHead({ terms, isEnglish }: Question, asker: number): Term | undefined {
  if (isEnglish) return englishHead(terms, asker);
  if (asker === -1) return nearest(terms, terms.length, -1, isCuedNoun);
  const { cue } = terms[asker];
  const after = PRECEDES_ITS_NOUN.has(cue) ? nearest(terms, asker, 1, isCuedNoun, cue === 'what' ? 1 : 3) : undefined;
  if (after !== undefined) return after;
  if (cue === 'which') return nearest(terms, asker, 1, isOpaque);
  const isSubject = (term: Term): boolean => isCuedNoun(term) || (term.isName && cue === 'what');
  return nearest(terms, asker, -1, isSubject, 4) ?? nearest(terms, asker, -1, (term) => isOpaque(term) || term.isName);
}

/** The last cued noun of the first noun phrase, or else its last word. */
function englishHead(terms: readonly Term[], asker: number): Term | undefined {
  let head: Term | undefined;
  for (const term of terms.slice(asker + 1, asker + 1 + 2 * REACH)) {
    if (TRANSPARENT_CUES.has(term.cue) && !(head && isCuedNoun(head))) head = undefined;
    else if (isOpaque(term)) {
      if (head && isCuedNoun(head) && !isCuedNoun(term)) break;
      head = term;
    } else if (term.cue === 'auxiliary' || (head && !term.isName)) break;
  }
  return head;
}

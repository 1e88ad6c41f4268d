import type { Token } from '../annotation.ts';

type Glosses = (string | null)[];

// Hindi and its kin join a postposition to its noun with "of": "Ravi ke liye" is "Ravi for".
const POSTPOSITIONS = new Set(
  'for,with,after,before,about,near,without,inside,outside,above,below,behind,in front,between,towards,against'.split(
    ',',
  ),
);
const UNCOUNTED = new Set(['money', 'price', 'fare', 'cost', 'time', 'distance', 'height', 'weight', 'age']);
const PAST = /^(was|were|did|went|came|saw|said|gave|took|got|ate|happened)\b/;
// The same word is "tomorrow" and "yesterday" in Hindi and Bengali.
const EITHER_DAY = /^(ka*l(ke?)?|कल|কাল(কে)?)$/i;
const SENTENCE_END = /[.!?।]/;

function isInPastSentence(tokens: readonly Token[], glosses: Glosses, at: number): boolean {
  let past = false;
  // The verb comes last, and within a few words.
  for (let next = at + 1; next < Math.min(tokens.length, at + 16); next++) {
    if (SENTENCE_END.test(tokens[next].text)) break;
    const gloss = glosses[next] ?? '';
    if (gloss.startsWith('will ') || EITHER_DAY.test(tokens[next].text)) break;
    if (PAST.test(gloss)) past = true;
  }
  return past;
}

/** Mends, in place, the few frequent glosses that depend on the words after them. */
export function fitToContext(tokens: readonly Token[], glosses: Glosses): void {
  for (let at = 0; at < glosses.length - 1; at++) {
    const gloss = glosses[at];
    const next = glosses[at + 1];
    if (gloss === tokens[at].text || next === null) continue;
    if (gloss === 'of' && POSTPOSITIONS.has(next)) glosses[at] = '';
    else if (gloss === 'how many' && UNCOUNTED.has(next)) glosses[at] = 'how much';
    else if (gloss === 'tomorrow' && EITHER_DAY.test(tokens[at].text) && isInPastSentence(tokens, glosses, at)) {
      glosses[at] = 'yesterday';
    }
  }
}

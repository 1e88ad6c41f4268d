import { expect, test } from 'vitest';
import { phraseHashes } from '../../models/entities/phrases.ts';
import { decodeWeights } from '../../models/weights-file.ts';
import { CONTEXT_ROWS } from '../../models/words/context-features.ts';
import { Spelling } from '../../models/words/spelling.ts';
import { featureKey } from '../../models/words/word-features.ts';

// Users' weights depend on these. If one must change, so must the format version: see docs/architecture.md.

test('a file of format 1 opens', () => {
  const file = Buffer.from(
    'S0hDRAEAAAAErv1VVgAAAHsia2luZCI6InRveSIsIm1ldGEiOnsiYSI6MX0sInNlY3Rpb25zIjpbeyJuYW1lIjoiYiIsInR5cGUiOiJJbnQxNkFycmF5IiwibGVuZ3RoIjoyfV19AAABAP7/AAAAAA==',
    'base64',
  );
  expect(decodeWeights('toy', file, 'toy.bin')).toEqual({ meta: { a: 1 }, arrays: { b: Int16Array.of(1, -2) } });
});

test("the tagger's hashes and features are those of format 1", () => {
  expect(new Spelling().read('Khichdi').hash).toBe(1763274625);
  expect(phraseHashes('New Delhi')).toEqual([-574431688, -1731457428]);
  expect(featureKey(1, 2)).toBe(-600404125);
  expect(CONTEXT_ROWS).toBe(10164);
});

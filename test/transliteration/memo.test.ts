import { expect, test, vi } from 'vitest';
import { memoize } from '../../models/transliteration/memo.ts';

test('computes a word once, null included, until the memo is full', () => {
  const compute = vi.fn((word: string) => (word === 'a' ? null : word));
  expect(['a', ' b', 'a', ' b', 'c', 'a'].map(memoize(2, compute))).toEqual([null, ' b', null, ' b', 'c', null]);
  expect(compute.mock.calls.flat()).toEqual(['a', ' b', 'c', 'a']);
});

test('does not keep a very long word', () => {
  const compute = vi.fn((word: string) => word.length);
  expect(Array(2).fill('a'.repeat(1000)).map(memoize(2, compute))).toEqual([1000, 1000]);
  expect(compute).toHaveBeenCalledTimes(2);
});

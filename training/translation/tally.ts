import { addCount } from '../../models/counting.ts';

/** Weighted votes for the value of each key. */
export interface Tally {
  add(key: string, value: string, weight: number): void;
  /** The value with most votes for each key, with its votes. Of equals, the first added wins. */
  winners(): Map<string, { value: string; votes: number }>;
}

export function createTally(): Tally {
  const votesOf = new Map<string, Map<string, number>>();
  return {
    add(key, value, weight) {
      const votes = votesOf.get(key) ?? new Map<string, number>();
      addCount(votes, value, weight);
      votesOf.set(key, votes);
    },
    winners: () =>
      new Map(
        [...votesOf].map(([key, all]) => {
          const [value, votes] = [...all].reduce((best, other) => (other[1] > best[1] ? other : best));
          return [key, { value, votes }];
        }),
      ),
  };
}

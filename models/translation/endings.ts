/** For each ending, what may stand in its place in a related word, and how often that kept the meaning, from 0 to 1. */
export type EndingRules = readonly (readonly [ending: string, swaps: readonly Swap[]])[];

export type Swap = readonly [replacement: string, reliability: number];

export type Find = (word: string) => string | undefined;

export const SHORTEST_STEM = 4;

/** Makes a look-up that gives the gloss of the known word which the most reliable change of ending leads to. */
export function throughEndings(rules: EndingRules, find: Find): Find {
  const swapsOf = new Map(rules);
  return (word) => {
    let best: string | undefined;
    let bestReliability = 0;
    for (let cut = word.length; cut >= SHORTEST_STEM; cut--) {
      for (const [replacement, reliability] of swapsOf.get(word.slice(cut)) ?? []) {
        // Swaps are sorted, the most reliable first.
        if (reliability <= bestReliability) break;
        const gloss = find(word.slice(0, cut) + replacement);
        if (gloss !== undefined) [best, bestReliability] = [gloss, reliability];
      }
    }
    return best;
  };
}

import { GROUP_BITS, MAX_COST, type NgramArrays, STEPS_PER_NAT } from '../../models/transliteration/ngram-model.ts';
import { GrowingTrie } from './growing-trie.ts';

export interface NgramSettings {
  readonly order: number;
  /** The symbol before and after every sequence. */
  readonly edge: number;
  /** The most n-grams to keep. */
  readonly size: number;
}

/** For counts of 0, 1, 2, and more. They are high because one word gives many spellings, and so repeats its n-grams. */
const DISCOUNTS = [0, 0.85, 1.5, 2];

export const toCost = (probability: number): number =>
  Math.max(0, Math.min(MAX_COST, Math.round(-Math.log(probability) * STEPS_PER_NAT)));

interface Counts {
  readonly trie: GrowingTrie;
  /** Each n-gram without its first symbol. */
  readonly suffixes: Int32Array;
  readonly occurrences: Int32Array;
  /** Occurrences for an n-gram that cannot be lengthened leftwards; else the number of symbols seen before it. */
  readonly counts: Int32Array;
}

function countNgrams(sequences: readonly (readonly number[])[], { order, edge }: NgramSettings): Counts {
  const capacity = sequences.reduce((sum, { length }) => sum + (length + 1) * order, 2);
  const trie = new GrowingTrie(capacity);
  const [suffixes, occurrences, counts] = Array.from({ length: 3 }, () => new Int32Array(capacity));
  const start = trie.child(0, edge);
  // contexts[n] is the node of the last n symbols.
  const contexts = new Int32Array(order + 1);
  for (const sequence of sequences) {
    contexts[1] = start;
    for (let at = 0; at <= sequence.length; at++) {
      const symbol = at < sequence.length ? sequence[at] : edge;
      const longest = Math.min(order, at + 2);
      let context = 0;
      for (let length = 1; length <= longest; length++) {
        const node = trie.child(context, symbol);
        if (occurrences[node]++ === 0 && length > 1) counts[(suffixes[node] = contexts[length - 1])]++;
        context = contexts[length];
        contexts[length] = node;
      }
      counts[contexts[longest]]++;
    }
  }
  return { trie, suffixes, occurrences, counts };
}

/** An interpolated Kneser-Ney model, pruned to the n-grams that add most to the likelihood of the sequences. */
export function trainNgrams(sequences: readonly (readonly number[])[], settings: NgramSettings): NgramArrays {
  const { trie, suffixes, occurrences, counts } = countNgrams(sequences, settings);
  const { parents, size } = trie;
  const [totals, reserved, probabilities, gains] = Array.from({ length: 4 }, () => new Float64Array(size));
  const discount = (node: number): number => DISCOUNTS[Math.min(counts[node], DISCOUNTS.length - 1)];
  for (let node = 1; node < size; node++) {
    totals[parents[node]] += counts[node];
    reserved[parents[node]] += discount(node);
  }
  for (let node = 1; node < size; node++) {
    const parent = parents[node];
    const backedOff = parent === 0 ? discount(node) : reserved[parent] * probabilities[suffixes[node]];
    const mass = counts[node] - discount(node) + backedOff;
    probabilities[node] = mass / totals[parent];
    gains[node] = parent === 0 ? Infinity : occurrences[node] * Math.log(mass / backedOff);
  }
  // An n-gram needs its prefix and its suffix.
  for (let node = size - 1; node > 0; node--) {
    gains[parents[node]] = Math.max(gains[parents[node]], gains[node]);
    gains[suffixes[node]] = Math.max(gains[suffixes[node]], gains[node]);
  }
  const threshold = size > settings.size ? gains.toSorted()[size - settings.size] : -1;
  const keep = (node: number): boolean => gains[node] > threshold;

  const [kept, keptBelow] = [totals.fill(0), reserved.fill(0)];
  for (let node = 1; node < size; node++) {
    if (!keep(node)) continue;
    kept[parents[node]] += probabilities[node];
    keptBelow[parents[node]] += probabilities[suffixes[node]];
  }
  const { arrays, nodes } = trie.pack(keep, (node) => (trie.symbols[node] >> GROUP_BITS) - probabilities[node] / 2);
  const states = nodes.slice(0, arrays.wideCounts.length + arrays.childCounts.length);
  return {
    ...arrays,
    costs: new Uint8Array(nodes.map((node) => toCost(probabilities[node]))),
    backoffs: new Uint8Array(states.map((node) => toCost((1 - kept[node]) / (1 - keptBelow[node])))),
  };
}

import { addCount } from '../../models/counting.ts';
import { LEVELS_PER_NAT, type LexiconArrays } from '../../models/transliteration/lexicon.ts';
import { lettersOf, WORD_EDGE } from '../../models/transliteration/script.ts';
import { GRAPHONE_EDGE } from '../../models/transliteration/graphones.ts';
import type { SearchParts } from '../../models/transliteration/speller.ts';
import { align } from './align.ts';
import { type Evidence, runningCount } from './evidence.ts';
import { GrowingTrie } from './growing-trie.ts';
import { trainNgrams } from './kneser-ney.ts';
import type { Pair } from './sources.ts';

const JOINT = { order: 6, edge: GRAPHONE_EDGE, size: 180_000 };
const LETTERS = { order: 6, edge: WORD_EDGE, size: 100_000 };

/** The graphones of every pair that people wrote. */
export interface Aligned {
  readonly chunks: string[][];
  readonly pairs: readonly (Pair & { readonly path: number[] })[];
  /** By Roman word, the native words that do not align with it and were seen with it only once. */
  readonly strays: ReadonlyMap<string, ReadonlySet<string>>;
}

const isWritten = (evidence: Evidence, { roman, native }: Pair): boolean => {
  const tally = evidence.get(roman)?.get(native);
  return tally !== undefined && tally.listed + runningCount(tally) > 0;
};

export function alignEvidence(evidence: Evidence): Aligned {
  const pairs = [...evidence]
    .flatMap(([roman, natives]) => [...natives.keys()].map((native) => ({ roman, native })))
    .filter((pair) => isWritten(evidence, pair));
  const { chunks, paths } = align(pairs);
  const strays = new Map<string, Set<string>>();
  pairs.forEach(({ roman, native }, at) => {
    if (paths[at] || runningCount(evidence.get(roman)!.get(native)!) > 1) return;
    strays.set(roman, (strays.get(roman) ?? new Set<string>()).add(native));
  });
  return { chunks, strays, pairs: pairs.flatMap((pair, at) => (paths[at] ? [{ ...pair, path: paths[at] }] : [])) };
}

function buildLexicon(words: readonly number[][], counts: readonly number[]): LexiconArrays {
  const capacity = words.reduce((sum, { length }) => sum + length, 1);
  const trie = new GrowingTrie(capacity);
  const levels = new Uint8Array(capacity);
  const visits = new Int32Array(capacity);
  words.forEach((letters, row) => {
    let node = 0;
    for (const letter of letters) visits[(node = trie.child(node, letter))]++;
    levels[node] = Math.min(0xff, 1 + Math.round(LEVELS_PER_NAT * Math.log1p(counts[row])));
  });
  // The busiest child first, since children are scanned in order.
  const { arrays, nodes } = trie.pack(
    () => true,
    (node) => -visits[node],
  );
  return { ...arrays, levels: new Uint8Array(nodes.map((node) => levels[node])) };
}

/** The models that come from counting: the joint n-grams, the native letter n-grams and the lexicon. */
export function countModels(
  aligned: Aligned,
  evidence: Evidence,
  frequencies: ReadonlyMap<string, number>,
): SearchParts {
  const counts = new Map(frequencies);
  for (const natives of evidence.values()) {
    for (const [native, tally] of natives) addCount(counts, native, runningCount(tally));
  }
  const words = [...counts.keys()].map(lettersOf);
  const paths = aligned.pairs.filter((pair) => isWritten(evidence, pair)).map(({ path }) => path);
  return {
    chunks: aligned.chunks,
    joint: trainNgrams(paths, JOINT),
    letters: trainNgrams(words, LETTERS),
    lexicon: buildLexicon(words, [...counts.values()]),
  };
}

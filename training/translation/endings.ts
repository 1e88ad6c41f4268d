import { addToList } from '../../models/counting.ts';
import { type EndingRules, SHORTEST_STEM, type Swap } from '../../models/translation/endings.ts';
import { meaningOf } from './dictionaries.ts';

const LONGEST_ENDING = 9;
const LONGEST_REPLACEMENT = 4;
const FEWEST_EXAMPLES = 3;
const LEAST_RELIABILITY = 0.45;
const MOST_SWAPS = 12;
// Pairs that count as failures before any is seen, so that rare swaps are doubted.
const PRIOR_FAILURES = 2;
const NEGATION = /\b(not|no|cannot|without|never)\b|n't\b/;

interface Entry {
  readonly ending: string;
  readonly meaning: readonly string[];
  readonly negated: boolean;
}

const agree = (a: Entry, b: Entry): boolean =>
  a.negated === b.negated && a.meaning.some((stem) => b.meaning.includes(stem));

function entriesByStem(glosses: ReadonlyMap<string, string>): Iterable<Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const [word, gloss] of glosses) {
    const sense = { meaning: meaningOf(gloss), negated: NEGATION.test(gloss) };
    for (let cut = Math.max(SHORTEST_STEM, word.length - LONGEST_ENDING); cut <= word.length; cut++) {
      const stem = word.slice(0, cut);
      if (!groups.has(stem)) groups.set(stem, []);
      groups.get(stem)!.push({ ending: word.slice(cut), ...sense });
    }
  }
  return groups.values();
}

/** Finds the changes of ending that tend to keep a word's meaning, from pairs of words that differ only so. */
export function learnEndings(glosses: ReadonlyMap<string, string>): EndingRules {
  const trials = new Map<string, { kept: number; all: number }>();
  for (const entries of entriesByStem(glosses)) {
    for (const to of entries) {
      if (to.ending.length > LONGEST_REPLACEMENT) continue;
      for (const from of entries) {
        // A pair counts once, at the place where its words part.
        if (from.ending[0] === to.ending[0]) continue;
        const swap = `${from.ending}\t${to.ending}`;
        const trial = trials.get(swap) ?? { kept: 0, all: 0 };
        trial.all++;
        if (agree(from, to)) trial.kept++;
        trials.set(swap, trial);
      }
    }
  }
  const swapsOf = new Map<string, Swap[]>();
  for (const [swap, { kept, all }] of trials) {
    const reliability = Math.round((100 * kept) / (all + PRIOR_FAILURES)) / 100;
    if (kept < FEWEST_EXAMPLES || reliability < LEAST_RELIABILITY) continue;
    const [ending, replacement] = swap.split('\t');
    addToList(swapsOf, ending, [replacement, reliability]);
  }
  return [...swapsOf].map(([ending, swaps]) => [ending, swaps.sort((a, b) => b[1] - a[1]).slice(0, MOST_SWAPS)]);
}

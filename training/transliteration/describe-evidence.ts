import { describe, FEATURES, MODEL_FEATURES } from '../../models/transliteration/features.ts';
import type { Candidate } from '../../models/transliteration/search.ts';
import type { OpenModels } from '../../models/transliteration/speller.ts';
import { EVERYDAY_COUNT, runningCount, type Tally } from './evidence.ts';
import { editDistance, type SisterSpelling, soundsOf } from './sisters.ts';

/** A spelling that the search missed is priced this far behind its last candidate. */
const MISSED_COST = 2;
const MOST_MISSED = 8;
const CLOSE_SISTER_VOTES = 3;

/** What training knows of one Roman word. */
export interface WordEvidence {
  readonly tallies?: ReadonlyMap<string, Tally>;
  readonly sisters?: readonly SisterSpelling[];
}

export interface Described {
  readonly candidates: readonly Candidate[];
  readonly rows: Float32Array;
}

const weight = (tally: Tally): number => runningCount(tally) + tally.listed + tally.shortened / 10;

const [TALLY_FEATURES, SISTER_FEATURES] = [MODEL_FEATURES, MODEL_FEATURES + 8];

function describeTallies({ candidates, rows }: Described, tallies: ReadonlyMap<string, Tally>): void {
  let running = 0;
  let listed = 0;
  for (const tally of tallies.values()) {
    running += runningCount(tally);
    listed += tally.listed;
  }
  candidates.forEach(({ native, path }, index) => {
    const at = index * FEATURES + TALLY_FEATURES;
    rows[at] = Math.log1p(running) / 2;
    rows[at + 1] = Math.log1p(listed) / 2;
    rows[at + 2] = path.length === 0 ? 1 : 0;
    const tally = tallies.get(native);
    if (tally === undefined) return;
    rows[at + 3] = Math.log1p(runningCount(tally)) / 2;
    rows[at + 4] = runningCount(tally) / (running + 0.5);
    rows[at + 5] = Math.log1p(tally.listed);
    rows[at + 6] = Math.log1p(tally.chat + tally.everyday * EVERYDAY_COUNT) / 2;
    rows[at + 7] = Math.log1p(tally.shortened) / 2;
  });
}

function describeSisters({ candidates, rows }: Described, sisters: readonly SisterSpelling[]): void {
  const votes: number[] = sisters.map(({ close }) => (close ? CLOSE_SISTER_VOTES : 1));
  const total = votes.reduce((sum, vote) => sum + vote, 1);
  const distances = candidates.map(({ native }, index) => {
    const sounds = soundsOf(native);
    const at = index * FEATURES + SISTER_FEATURES;
    let sum = 0;
    sisters.forEach((sister, which) => {
      const distance = editDistance(sounds, sister.sounds);
      sum += (votes[which] * distance) / total;
      if (distance === 0) rows[at] += votes[which] / total;
      if (sister.converted === native) rows[at + 1] += votes[which] / total;
    });
    return sum;
  });
  const least = Math.min(...distances);
  distances.forEach((distance, index) => {
    rows[index * FEATURES + SISTER_FEATURES + 2] = Math.min(distance - least, 3);
    rows[index * FEATURES + SISTER_FEATURES + 3] = 1 / (1 + least);
  });
}

/** The search's candidates and the spellings that people wrote, with all their features. */
export function describeWithEvidence(
  models: OpenModels,
  word: string,
  found: readonly Candidate[],
  { tallies = new Map(), sisters = [] }: WordEvidence,
): Described {
  const written = [...tallies].sort(([, a], [, b]) => weight(b) - weight(a)).map(([native]) => native);
  const borrowed = sisters
    .filter(({ close, converted }) => converted !== '' && (close || models.lexicon.has(converted)))
    .map(({ converted }) => converted);
  const missed = [...new Set([...written, ...borrowed])]
    .filter((native) => !found.some((candidate) => candidate.native === native))
    .slice(0, MOST_MISSED);
  const cost = Math.max(0, ...found.map((candidate) => candidate.cost)) + MISSED_COST;
  const candidates = [...found, ...missed.map((native) => ({ native, cost, path: [] }))];
  const described = { candidates, rows: new Float32Array(candidates.length * FEATURES) };
  describe(models, word, candidates, described.rows);
  describeTallies(described, tallies);
  if (sisters.length > 0) describeSisters(described, sisters);
  return described;
}

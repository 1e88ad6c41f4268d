import { describe, FEATURES, MODEL_FEATURES } from '../../models/transliteration/features.ts';
import type { Candidate } from '../../models/transliteration/search.ts';
import type { OpenModels } from '../../models/transliteration/speller.ts';
import { shortenings } from './chat-spellings.ts';
import type { Sources } from './sources.ts';

/** How often people wrote one pair of spellings. */
export interface Tally {
  listed: number;
  formal: number;
  chat: number;
  everyday: number;
  /** The running count of fuller spellings that this one shortens. */
  shortened: number;
}

/** Tallies by Roman spelling, then by native spelling. */
export type Evidence = Map<string, Map<string, Tally>>;

/** What an everyday spelling counts for, in occurrences in chat. */
export const EVERYDAY_COUNT = 3;
/** Only pairs that are at least this common get shortened. */
const COMMON = 3;
/** The search missed it, so a written spelling costs this much more than the last candidate. */
const MISSED_COST = 2;
const MOST_MISSED = 8;

export const runningCount = ({ formal, chat, everyday }: Tally): number => formal + chat + everyday * EVERYDAY_COUNT;

export function gatherEvidence({ listed, sentences, everyday }: Sources): Evidence {
  const evidence: Evidence = new Map();
  const tally = (roman: string, native: string): Tally => {
    let natives = evidence.get(roman);
    if (natives === undefined) evidence.set(roman, (natives = new Map()));
    let found = natives.get(native);
    if (found === undefined)
      natives.set(native, (found = { listed: 0, formal: 0, chat: 0, everyday: 0, shortened: 0 }));
    return found;
  };
  for (const { chat, tokens } of sentences) {
    for (const { roman, native } of tokens) if (native !== '') tally(roman, native)[chat ? 'chat' : 'formal']++;
  }
  for (const { roman, native } of everyday) tally(roman, native).everyday = 1;
  for (const [roman, natives] of Array.from(evidence)) {
    for (const [native, counts] of natives) {
      const count = runningCount(counts);
      if (count < COMMON) continue;
      for (const short of shortenings(roman))
        tally(short, native).shortened += count / (roman.length - short.length) ** 2;
    }
  }
  for (const { roman, native, count } of listed) tally(roman, native).listed += count;
  return evidence;
}

export interface Described {
  readonly candidates: readonly Candidate[];
  readonly rows: Float32Array;
}

const weight = (tally: Tally): number => runningCount(tally) + tally.listed + tally.shortened / 10;

/** The search's candidates and the spellings that people wrote, with all their features. */
export function describeWithEvidence(
  models: OpenModels,
  word: string,
  found: readonly Candidate[],
  tallies: ReadonlyMap<string, Tally> = new Map(),
): Described {
  const cost = Math.max(0, ...found.map((candidate) => candidate.cost)) + MISSED_COST;
  const missed = [...tallies]
    .filter(([native]) => !found.some((candidate) => candidate.native === native))
    .sort(([, a], [, b]) => weight(b) - weight(a))
    .slice(0, MOST_MISSED);
  const candidates = [...found, ...missed.map(([native]) => ({ native, cost, path: [] }))];
  const rows = new Float32Array(candidates.length * FEATURES);
  describe(models, word, candidates, rows);
  let running = 0;
  let listed = 0;
  for (const tally of tallies.values()) {
    running += runningCount(tally);
    listed += tally.listed;
  }
  candidates.forEach(({ native, path }, index) => {
    const at = index * FEATURES + MODEL_FEATURES;
    rows[at] = Math.log1p(running) / 2;
    rows[at + 1] = Math.log1p(listed) / 2;
    const tally = tallies.get(native);
    if (tally === undefined) return;
    rows[at + 2] = path.length === 0 ? 1 : 0;
    rows[at + 3] = Math.log1p(runningCount(tally)) / 2;
    rows[at + 4] = runningCount(tally) / (running + 0.5);
    rows[at + 5] = Math.log1p(tally.listed);
    rows[at + 6] = Math.log1p(tally.chat + tally.everyday * EVERYDAY_COUNT) / 2;
    rows[at + 7] = Math.log1p(tally.shortened) / 2;
  });
  return { candidates, rows };
}

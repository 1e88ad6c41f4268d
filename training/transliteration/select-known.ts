import { buildStringTable, packUnsigned } from '../../models/text/string-table.ts';
import { describe, FEATURES, MODEL_FEATURES } from '../../models/transliteration/features.ts';
import { COST_BITS, type KnownWordArrays } from '../../models/transliteration/known-words.ts';
import { type RankerArrays, rank, type Spelling } from '../../models/transliteration/ranker.ts';
import { MAX_CANDIDATES, MAX_SPELLINGS, type OpenModels } from '../../models/transliteration/speller.ts';
import { describeWithEvidence, type Evidence, runningCount, type Tally } from './evidence.ts';
import { toCost } from './kneser-ney.ts';

const P = (name: string, value: number): number => Number(process.env[name] ?? value);
/** How far an everyday spelling moves ahead, in nats: users write chat, and the counts come from an encyclopedia. */
const EVERYDAY_LEAD = P('EL', 2);
const WORST_KEPT_SCORE = -7;
/** What saving a search is worth, beside correcting one. */
const SPEED_WORTH = 0.03;
/** The bytes of an entry besides its letters and spellings: two offsets and a share of the hash slots. */
const ENTRY_BYTES = 10;

interface Entry {
  readonly word: string;
  readonly spellings: readonly number[];
  readonly bytes: number;
  readonly worth: number;
}

function favourEveryday(spellings: readonly Spelling[], tallies: ReadonlyMap<string, Tally>): Spelling[] {
  const moved = spellings
    .map(({ native, score }) => ({ native, score: score + EVERYDAY_LEAD * (tallies.get(native)?.everyday ?? 0) }))
    .sort((a, b) => b.score - a.score);
  const total = Math.log(moved.reduce((sum, { score }) => sum + Math.exp(score), 0));
  return moved.map(({ native, score }) => ({ native, score: score - total }));
}

/** Ranks each written word with its evidence, and keeps as many as fit in `budget` bytes, the most useful first. */
export function selectKnown(
  models: OpenModels,
  ranker: RankerArrays,
  evidence: Evidence,
  budget: number,
): KnownWordArrays {
  const { lexicon } = models;
  const plainRows = new Float32Array(MAX_CANDIDATES * FEATURES);
  const entries: Entry[] = [];
  for (const [word, tallies] of evidence) {
    const found = models.search(word);
    const { candidates, rows } = describeWithEvidence(models, word, found, tallies);
    const ranked = favourEveryday(rank(ranker, word, candidates, rows, FEATURES), tallies);
    const tally = tallies.get(ranked[0].native);
    if (tally === undefined) continue;
    if (candidates.length > found.length) describe(models, word, found, plainRows);
    const [plain] = rank(ranker, word, found, candidates.length > found.length ? plainRows : rows, MODEL_FEATURES);
    const lead =
      Math.exp(ranked[0].score) - Math.exp(ranked.find(({ native }) => native === plain?.native)?.score ?? -Infinity);
    const spellings = ranked
      .filter(({ score }) => score > WORST_KEPT_SCORE)
      .map(({ native, score }) => ({ node: lexicon.find(native), cost: toCost(Math.exp(score)) }))
      .filter(({ node }) => node > 0 && lexicon.levels[node] > 0)
      .slice(0, MAX_SPELLINGS)
      .map(({ node, cost }) => node * (1 << COST_BITS) + cost);
    const level = lexicon.levels[lexicon.find(ranked[0].native)];
    const expected =
      runningCount(tally) +
      10 * tally.everyday +
      Math.min(tally.shortened / 20, 1) +
      Math.min(tally.listed, 3) * (0.05 + level / 200);
    const bytes = ENTRY_BYTES + word.length + 4 * spellings.length;
    entries.push({ word, spellings, bytes, worth: (expected * (SPEED_WORTH + lead)) / bytes });
  }
  let left = budget;
  const kept = entries.sort((a, b) => b.worth - a.worth).filter(({ bytes }) => (left -= bytes) >= 0);
  let end = 0;
  return {
    ...buildStringTable(
      'roman',
      kept.map(({ word }) => word),
    ),
    firstSpelling: packUnsigned([0, ...kept.map(({ spellings }) => (end += spellings.length))]),
    spellings: new Uint32Array(kept.flatMap(({ spellings }) => spellings)),
  };
}

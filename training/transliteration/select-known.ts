import { buildStringTable, packUnsigned } from '../../models/text/string-table.ts';
import { inChatOrder } from '../../models/transliteration/context.ts';
import { describe, FEATURES, MODEL_FEATURES } from '../../models/transliteration/features.ts';
import { EVERYDAY_BIT, type KnownWordArrays, WORD_SHIFT } from '../../models/transliteration/known-words.ts';
import { type RankerArrays, rank, type Spelling } from '../../models/transliteration/ranker.ts';
import { BEAM } from '../../models/transliteration/search.ts';
import { MAX_SPELLINGS, type OpenModels } from '../../models/transliteration/speller.ts';
import { describeWithEvidence, type WordEvidence } from './describe-evidence.ts';
import { chatLead, type Evidence, runningCount } from './evidence.ts';
import { toCost } from './kneser-ney.ts';
import type { Sisters } from './sisters.ts';

const WORST_KEPT_SCORE = -7;
/** A word rarer than this is not worth a search. */
const LEAST_USE = 0.075;
/** What saving a search is worth, beside correcting one. */
const SPEED_WORTH = 0.03;
/** The bytes of a string in a table besides its letters: offsets and a share of the hash slots. */
const STRING_BYTES = 10;

interface Entry {
  readonly word: string;
  readonly spellings: readonly Spelling[];
  readonly bytes: number;
  readonly worth: number;
}

/** Roughly how often the word will be met. `level` is the lexicon's, for its best spelling. */
function expectedUse({ tallies = new Map(), sisters = [] }: WordEvidence, level: number): number {
  let use = sisters.length * (0.02 + level / 400);
  for (const tally of tallies.values()) {
    use += runningCount(tally) + 10 * tally.everyday + Math.min(tally.shortened / 20, 1);
    use += Math.min(tally.listed, 3) * (0.03 + level / 200);
  }
  return use;
}

const plainRows = new Float32Array(BEAM * FEATURES);

function entryFor(models: OpenModels, ranker: RankerArrays, word: string, evidence: WordEvidence): Entry | undefined {
  const { lexicon } = models;
  const natives = [...(evidence.tallies?.keys() ?? [])];
  if (
    natives.length > 0 &&
    expectedUse(evidence, Math.max(...natives.map((native) => lexicon.level(native)))) < LEAST_USE
  )
    return undefined;
  const found = models.search.candidates(word);
  const { candidates, rows } = describeWithEvidence(models, word, found, evidence);
  if (candidates.length === 0) return undefined;
  const ranked = inChatOrder(rank(ranker, word, candidates, rows, FEATURES), (native) =>
    chatLead(evidence.tallies?.get(native)),
  );
  const [best] = ranked;
  // Some features are relative to the other candidates, so the search's own must be described apart.
  if (candidates.length > found.length) describe(models, word, found, plainRows);
  const [plain] = rank(ranker, word, found, candidates.length > found.length ? plainRows : rows, MODEL_FEATURES);
  const plainScore = ranked.find(({ native }) => native === plain?.native)?.score ?? -Infinity;
  const gain = best.chatLead > 0 ? 1 : Math.abs(Math.exp(best.score) - Math.exp(plainScore));
  const listed = lexicon.has(best.native);
  const spellings = ranked
    .filter(
      ({ native, score, chatLead: lead }, at) =>
        at === 0 || lead > 0 || (score > WORST_KEPT_SCORE && lexicon.has(native)),
    )
    .slice(0, MAX_SPELLINGS);
  const bytes = STRING_BYTES + word.length + 4 * spellings.length + (listed ? 0 : STRING_BYTES + best.native.length);
  const use = expectedUse(evidence, lexicon.level(best.native));
  return { word, spellings, bytes, worth: (use * ((listed ? SPEED_WORTH : 0) + gain)) / bytes };
}

/** Ranks each written word with its evidence, and keeps as many as fit in `budget` bytes, the most useful first. */
export function selectKnown(
  models: OpenModels,
  ranker: RankerArrays,
  { evidence, sisters, budget }: { evidence: Evidence; sisters: Sisters; budget: number },
): KnownWordArrays {
  const { lexicon } = models;
  let left = budget;
  const kept = [...new Set([...evidence.keys(), ...sisters.keys()])]
    .flatMap(
      (word) => entryFor(models, ranker, word, { tallies: evidence.get(word), sisters: sisters.get(word) }) ?? [],
    )
    .sort((a, b) => b.worth - a.worth)
    .filter(({ worth, bytes }) => worth > 0 && (left -= bytes) >= 0);
  const unlisted: string[] = [];
  const encode = ({ native, score, chatLead: lead }: Spelling): number => {
    const node = lexicon.has(native) ? lexicon.find(native) : lexicon.levels.length + unlisted.push(native) - 1;
    return (node << WORD_SHIFT) | (lead > 0 ? EVERYDAY_BIT : 0) | toCost(Math.exp(score));
  };
  const spellings = new Uint32Array(kept.flatMap((entry) => entry.spellings.map(encode)));
  let end = 0;
  return {
    ...buildStringTable(
      'roman',
      kept.map(({ word }) => word),
    ),
    ...buildStringTable('unlisted', unlisted),
    firstSpelling: packUnsigned([0, ...kept.map((entry) => (end += entry.spellings.length))]),
    spellings,
  };
}

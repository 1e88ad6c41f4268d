import { sum } from '../../models/counting.ts';
import { hashText } from '../../models/transliteration/hashing.ts';
import { openModels } from '../../models/transliteration/speller.ts';
import type { Random } from '../random.ts';
import { shortenings } from './chat-spellings.ts';
import { type Aligned, countModels } from './count-models.ts';
import { describeWithEvidence } from './describe-evidence.ts';
import { gatherEvidence } from './evidence.ts';
import type { RankingExample } from './fit-ranker.ts';
import type { Pair, Sentence, Sources } from './sources.ts';

export const FOLDS = 4;
/** Listed words that start alike go to one fold, so that a held-out word's other forms are held out too. */
const STEM_LENGTH = 4;
const LISTED_PER_FOLD = 4000;
const LISTED_WEIGHT = 0.35;
/** The share of short running words that are also shown with vowels left out. */
const SHORTENED_SHARE = 0.03;
const LONGEST_SHORTENED = 8;

export interface Fold {
  readonly sentences: readonly Sentence[];
  readonly examples: ReadonlyMap<string, RankingExample>;
}

/** Describes the words of one fold by models counted from the others, as the final models will meet new text. */
export function holdOut(sources: Sources, aligned: Aligned, fold: number, random: Random): Fold {
  const isHeldWord = ({ native }: Pair): boolean => (hashText(native, 0, STEM_LENGTH) >>> 0) % FOLDS === fold;
  const isHeldSentence = (_: Sentence, at: number): boolean => at % FOLDS === fold;
  const evidence = gatherEvidence({
    ...sources,
    listed: sources.listed.filter((pair) => !isHeldWord(pair)),
    sentences: sources.sentences.filter((sentence, at) => !isHeldSentence(sentence, at)),
  });
  const models = openModels(countModels(aligned, evidence, sources.frequencies), sources.language);
  const examples = new Map<string, RankingExample>();
  const show = (word: string, wanted: string, weight: number): void => {
    let example = examples.get(word);
    if (example === undefined) {
      const described = describeWithEvidence(models, word, models.search.candidates(word), {
        tallies: evidence.get(word),
        sisters: sources.sisters.get(word),
      });
      examples.set(word, (example = { ...described, word, wanted: described.candidates.map(() => 0) }));
    }
    const index = example.candidates.findIndex(({ native }) => native === wanted);
    if (index >= 0) example.wanted[index] += weight;
  };

  const sentences = sources.sentences.filter(isHeldSentence);
  for (const { roman, native } of sentences.flatMap(({ tokens }) => tokens)) {
    if (native === '') continue;
    show(roman, native, 1);
    const shorter = roman.length <= LONGEST_SHORTENED && random.chance(SHORTENED_SHARE) ? shortenings(roman) : [];
    if (shorter.length > 0) show(random.pick(shorter), native, 1);
  }
  const listed = random.shuffle(sources.listed.filter(isHeldWord)).slice(0, LISTED_PER_FOLD);
  for (const { roman, native } of listed) show(roman, native, LISTED_WEIGHT);
  // A very common word would otherwise take over a step of training.
  for (const { wanted } of examples.values()) {
    const total = sum(wanted);
    if (total > 1) wanted.forEach((share, at) => (wanted[at] = share / Math.sqrt(total)));
  }
  return { sentences, examples };
}

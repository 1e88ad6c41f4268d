import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { FEATURES } from '../../models/transliteration/features.ts';
import { NAME_ORIGIN_MODEL } from '../../models/transliteration/name-origin.ts';
import { type RankerArrays, rank } from '../../models/transliteration/ranker.ts';
import { MAX_SPELLINGS, openModels } from '../../models/transliteration/speller.ts';
import { modelName, type SpellerParts, toWeights } from '../../models/transliteration/weights.ts';
import { createRandom } from '../random.ts';
import type { TrainedModels, TrainingRun } from '../trainer.ts';
import { alignEvidence, countModels } from './count-models.ts';
import { gatherEvidence } from './evidence.ts';
import { fitContext, type RankedSentence } from './fit-context.ts';
import { fitNameOrigin } from './fit-name-origin.ts';
import { fitRanker } from './fit-ranker.ts';
import { FOLDS, type Fold, holdOut } from './held-out.ts';
import { selectKnown } from './select-known.ts';
import { readSources, type Sources } from './sources.ts';

/** The arrays of one language. With its header, the file stays under 3 MB. */
const MAX_BYTES = 2_940_000;

function rankSentences({ sentences, examples }: Fold, ranker: RankerArrays): RankedSentence[] {
  const ranked = new Map(
    [...examples].map(([word, { candidates, rows }]) => [
      word,
      rank(ranker, word, candidates, rows, FEATURES).slice(0, MAX_SPELLINGS),
    ]),
  );
  return sentences.map(({ tokens }) => ({ tokens, spellings: tokens.map(({ roman }) => ranked.get(roman) ?? []) }));
}

export function trainSpeller(sources: Sources, seed: number, report: (done: number) => void): SpellerParts {
  const random = createRandom(seed);
  const steps = FOLDS + 4;
  const evidence = gatherEvidence(sources);
  const aligned = alignEvidence(evidence);
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    report((1 + fold) / steps);
    return holdOut(sources, aligned, fold, random);
  });
  report((FOLDS + 1) / steps);
  const ranker = fitRanker(
    folds.flatMap(({ examples }) => [...examples.values()]),
    random,
  );
  const context = {
    weights: fitContext(
      folds.flatMap((fold) => rankSentences(fold, ranker)),
      random,
    ),
  };
  report((FOLDS + 2) / steps);
  const counted = countModels(aligned, evidence, sources.frequencies);
  const used = [counted.joint, counted.letters, counted.lexicon, ranker, context]
    .flatMap((arrays) => Object.values(arrays) as ArrayBufferView[])
    .reduce((sum, { byteLength }) => sum + byteLength, 0);
  const known = selectKnown(openModels(counted, sources.language), ranker, evidence, MAX_BYTES - used);
  return { ...counted, ranker, context, known };
}

export function trainTransliteration(
  { corpora, seed, progress }: TrainingRun,
  languages: readonly IndianLanguage[] = INDIAN_LANGUAGES,
): TrainedModels {
  const trained = languages.map((language) => {
    const name = modelName(language);
    progress(name, 0);
    return [name, toWeights(trainSpeller(readSources(corpora, language), seed, (done) => progress(name, done)))];
  });
  return { ...Object.fromEntries(trained), [NAME_ORIGIN_MODEL]: fitNameOrigin(corpora, createRandom(seed)) };
}

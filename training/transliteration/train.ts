import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { inChatOrder } from '../../models/transliteration/context.ts';
import { FEATURES } from '../../models/transliteration/features.ts';
import { NAME_ORIGIN_MODEL } from '../../models/transliteration/name-origin.ts';
import { type RankerArrays, rank, type Spelling } from '../../models/transliteration/ranker.ts';
import { MAX_SPELLINGS, openModels } from '../../models/transliteration/speller.ts';
import { modelName, type SpellerParts, toWeights } from '../../models/transliteration/weights.ts';
import { createRandom } from '../random.ts';
import type { TrainedModels, TrainingRun } from '../trainer.ts';
import { type Aligned, alignEvidence, countModels } from './count-models.ts';
import { everydaySpellings } from './everyday.ts';
import { chatLead, type Evidence, gatherEvidence } from './evidence.ts';
import { fitContext, type RankedSentence } from './fit-context.ts';
import { fitNameOrigin } from './fit-name-origin.ts';
import { fitRanker } from './fit-ranker.ts';
import { fitRegister } from './fit-register.ts';
import { FOLDS, type Fold, holdOut } from './held-out.ts';
import { selectKnown } from './select-known.ts';
import { readSources, type Sources } from './sources.ts';

/** The arrays of one language. With its header, the file stays under 3 MB. */
const MAX_BYTES = 2_920_000;

function rankSentences({ sentences, examples }: Fold, ranker: RankerArrays, evidence: Evidence): RankedSentence[] {
  const ranked = new Map<string, Spelling[]>();
  for (const [word, { candidates, rows }] of examples) {
    const leadOf = (native: string): number => chatLead(evidence.get(word)?.get(native));
    ranked.set(word, inChatOrder(rank(ranker, word, candidates, rows, FEATURES), leadOf).slice(0, MAX_SPELLINGS));
  }
  return sentences.map((sentence) => ({
    ...sentence,
    spellings: sentence.tokens.map(({ roman }) => ranked.get(roman) ?? []),
  }));
}

/**
 * Drops the tokens of running text that were paired with the wrong word, and adds the vocabulary's true spellings, as
 * judged by models that have seen only the first of each row.
 */
function prepare(sources: Sources): { sources: Sources; aligned: Aligned } {
  const { vocabulary, frequencies, language } = sources;
  const firsts = vocabulary.flatMap(({ native, romans }) => romans.slice(0, 1).map((roman) => ({ roman, native })));
  const evidence = gatherEvidence({ ...sources, everyday: [...sources.everyday, ...firsts] });
  const aligned = alignEvidence(evidence);
  const { search } = openModels(countModels(aligned, evidence, frequencies), language);
  const everyday = [...sources.everyday, ...everydaySpellings(vocabulary, search)];
  const sentences = sources.sentences.map(({ chat, tokens }) => ({
    chat,
    tokens: tokens.map((token) =>
      aligned.strays.get(token.roman)?.has(token.native) ? { ...token, native: '' } : token,
    ),
  }));
  return { sources: { ...sources, everyday, sentences }, aligned };
}

export function trainSpeller(read: Sources, seed: number, report: (done: number) => void): SpellerParts {
  const random = createRandom(seed);
  const steps = FOLDS + 4;
  const { sources, aligned } = prepare(read);
  const evidence = gatherEvidence(sources);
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
    register: fitRegister(sources, random),
    weights: fitContext(
      folds.flatMap((fold) => rankSentences(fold, ranker, evidence)),
      random,
    ),
  };
  report((FOLDS + 2) / steps);
  const counted = countModels(aligned, evidence, sources.frequencies);
  const used = [counted.joint, counted.letters, counted.lexicon, ranker, context]
    .flatMap((arrays) => Object.values(arrays) as ArrayBufferView[])
    .reduce((sum, { byteLength }) => sum + byteLength, 0);
  const known = selectKnown(openModels(counted, sources.language), ranker, {
    evidence,
    sisters: sources.sisters,
    budget: MAX_BYTES - used,
  });
  return { ...counted, ranker, context, known };
}

export function trainTransliteration(
  { corpora, seed, progress }: TrainingRun,
  languages: readonly IndianLanguage[] = INDIAN_LANGUAGES,
): TrainedModels {
  const sourcesOf = readSources(corpora);
  const trained = languages.map((language) => {
    const name = modelName(language);
    progress(name, 0);
    return [name, toWeights(trainSpeller(sourcesOf(language), seed, (done) => progress(name, done)))];
  });
  return { ...Object.fromEntries(trained), [NAME_ORIGIN_MODEL]: fitNameOrigin(corpora, createRandom(seed)) };
}

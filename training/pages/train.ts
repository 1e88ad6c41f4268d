import { MultinomialNB } from 'ml-naivebayes';
import { ENTITY_TYPES } from '../../models/annotation.ts';
import { sum } from '../../models/counting.ts';
import { pageFeatures } from '../../models/entities/page-features.ts';
import { createPageTyper, type PageWeights, toProbabilities } from '../../models/entities/page-typer.ts';
import { foldWord } from '../../models/text/fold.ts';
import { buildStringTable } from '../../models/text/string-table.ts';
import { writtenData } from '../corpora.ts';
import type { Progress, TrainedModels, TrainingRun } from '../trainer.ts';
import { writtenNames } from '../words/gazetteer.ts';
import { type PageExample, pageExamples } from './examples.ts';

// Chosen by cross-validation on the training split.
const EMPHASIS = { h: 4, p: 2, s: 3, f: 2, w: 1 };
const SMOOTHING = 0.2;
const MIN_PAGES = 2;

const FOLDS = 5;
const TEMPERATURES = Array.from({ length: 100 }, (_, step) => (step + 1) / 200);
const TRAINING_SPLIT = 'wikipedia/abstracts.train.tsv';
const WRITTEN_LEADS = 'pages/leads.tsv';
// The corpus has few countries, states, parties or Indian subjects, which are what messages name most.
const WRITTEN_COPIES = 3;

/** For each feature, on how many pages of each type it stands. */
function countFeatures(examples: readonly PageExample[]): [feature: string, counts: number[]][] {
  const counts = new Map<string, number[]>();
  for (const example of examples) {
    for (const feature of pageFeatures(example)) {
      const row = counts.get(feature) ?? ENTITY_TYPES.map(() => 0);
      row[ENTITY_TYPES.indexOf(example.type)]++;
      counts.set(feature, row);
    }
  }
  return [...counts].filter(([, row]) => sum(row) >= MIN_PAGES);
}

export function fitPages(examples: readonly PageExample[], temperature = 1, givenNames: string[] = []): PageWeights {
  const counts = countFeatures(examples);
  // The library takes dense rows and only sums them, so each type's pages go in as one row. That also makes the priors
  // equal. Its smoothing is fixed at 1, which scaling the counts turns into ours.
  const bayes = new MultinomialNB();
  bayes.train(
    ENTITY_TYPES.map((_, column) => counts.map(([, row]) => row[column] / SMOOTHING)),
    [...ENTITY_TYPES.keys()],
  );
  return {
    meta: { emphasis: EMPHASIS, temperature },
    arrays: {
      ...buildStringTable(
        'features',
        counts.map(([feature]) => feature),
      ),
      ...buildStringTable('givenNames', givenNames),
      logLikelihoods: Float32Array.from(bayes.conditionalProbability.transpose().to1DArray()),
    },
  };
}

/** The temperature under which pages left out of training are likeliest. */
function fitTemperature(examples: readonly PageExample[], written: readonly PageExample[], progress: Progress): number {
  const leftOut = Array.from({ length: FOLDS }, (_, fold) => {
    progress('page types', fold / FOLDS);
    const typer = createPageTyper(fitPages([...examples.filter((_, at) => at % FOLDS !== fold), ...written]));
    return examples
      .filter((_, at) => at % FOLDS === fold)
      .map((example) => ({ scores: typer.scores(example), right: ENTITY_TYPES.indexOf(example.type) }));
  }).flat();
  const fits = TEMPERATURES.map((temperature) =>
    sum(leftOut.map(({ scores, right }) => Math.log(toProbabilities(scores, temperature)[right]))),
  );
  return TEMPERATURES[fits.indexOf(Math.max(...fits))];
}

const foldedNames = (list: 'given-names' | 'surnames'): Set<string> => new Set(writtenNames(list).map(foldWord));

export function trainPages({ corpora, progress }: Pick<TrainingRun, 'corpora' | 'progress'>): TrainedModels {
  const examples = pageExamples(corpora.table(TRAINING_SPLIT), TRAINING_SPLIT);
  const written = pageExamples(writtenData(WRITTEN_LEADS), WRITTEN_LEADS).flatMap((example) =>
    Array.from({ length: WRITTEN_COPIES }, () => example),
  );
  const surnames = foldedNames('surnames');
  const givenNames = [...foldedNames('given-names')].filter((name) => !surnames.has(name));
  return { pages: fitPages([...examples, ...written], fitTemperature(examples, written, progress), givenNames) };
}

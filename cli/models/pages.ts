import { ENTITY_TYPES } from '../../models/annotation.ts';
import { createPageTyper } from '../../models/entities/page-typer.ts';
import { openWeights } from '../../models/weights-source.ts';
import { openCorpora } from '../../training/corpora.ts';
import { evaluatePages } from '../../training/pages/evaluate.ts';
import { pageExamples } from '../../training/pages/examples.ts';
import { trainPages } from '../../training/pages/train.ts';
import { textTable } from '../../training/text-table.ts';
import { type EvalOptions, evalCommand, type TrainOptions, trainAndSave, trainCommand } from '../training-options.ts';

export const train = trainCommand('pages', 'train the model that types Wikipedia pages').action(
  (options: TrainOptions) => trainAndSave(options, trainPages),
);

export const evaluate = evalCommand('pages', "score the typing of Wikipedia pages, beside the paper's keyword counting")
  .option('--split <name>', 'the split of wikipedia/abstracts to score', 'dev')
  .action(({ corpora, weights, split }: EvalOptions & { split: string }) => {
    const path = `wikipedia/abstracts.${split}.tsv`;
    const examples = pageExamples(openCorpora(corpora).table(path), path);
    const rows = evaluatePages(createPageTyper(openWeights(weights).load('pages')), examples).map(
      ({ method, pages, accuracy, recalls }) => [
        method,
        pages,
        ...[accuracy, ...recalls].map((share) => share.toFixed(3)),
      ],
    );
    console.log(`${path}: accuracy, and the recall of each type\n`);
    console.log(textTable([['method', 'pages', 'accuracy', ...ENTITY_TYPES], ...rows]));
  });

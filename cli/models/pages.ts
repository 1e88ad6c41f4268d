import { ENTITY_TYPES } from '../../models/annotation.ts';
import { createPageTyper } from '../../models/entities/page-typer.ts';
import { openWeights } from '../../models/weights-source.ts';
import { openCorpora } from '../../training/corpora.ts';
import { evaluatePages } from '../../training/pages/evaluate.ts';
import { pageExamples } from '../../training/pages/examples.ts';
import { trainPages } from '../../training/pages/train.ts';
import { type EvalOptions, evalCommand, type TrainOptions, trainAndSave, trainCommand } from '../training-options.ts';

export const train = trainCommand('pages', 'train the model that types Wikipedia pages').action(
  (options: TrainOptions) => trainAndSave(options, trainPages),
);

export const evaluate = evalCommand('pages', "score the typing of Wikipedia pages, beside the paper's keyword counting")
  .option('--split <name>', 'the split of wikipedia/abstracts to score', 'dev')
  .action(({ corpora, weights, split }: EvalOptions & { split: string }) => {
    const path = `wikipedia/abstracts.${split}.tsv`;
    const examples = pageExamples(openCorpora(corpora).table(path), path);
    const printRow = (first: string, cells: readonly string[]): void =>
      console.log(first.padEnd(28) + cells.map((cell) => cell.padStart(13)).join(''));
    console.log(`${path}: accuracy, and the recall of each type\n`);
    printRow('method', ['pages', 'accuracy', ...ENTITY_TYPES]);
    for (const row of evaluatePages(createPageTyper(openWeights(weights).load('pages')), examples)) {
      printRow(row.method, [String(row.pages), ...[row.accuracy, ...row.recalls].map((share) => share.toFixed(3))]);
    }
  });

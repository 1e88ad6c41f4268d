import { Command } from 'commander';
import { MODELS } from './models/index.ts';
import { type TrainOptions, trainCommand } from './training-options.ts';

const all = trainCommand('all', 'train every model in turn').action(async ({ corpora, output, seed }: TrainOptions) => {
  for (const { train } of MODELS) {
    await train.parseAsync(['--corpora', corpora, '--output', output, '--seed', String(seed)], { from: 'user' });
  }
});

export const command = new Command('train').description('train a model, or all of them');
command.addCommand(all, { isDefault: true });
for (const { train } of MODELS) command.addCommand(train);

import { Command } from 'commander';
import { MODELS } from './models/index.ts';
import { type EvalOptions, evalCommand } from './training-options.ts';

const all = evalCommand('all', 'score every model in turn').action(async ({ corpora, weights, seed }: EvalOptions) => {
  const options = ['--corpora', corpora, '--seed', String(seed), ...(weights ? ['--weights', weights] : [])];
  for (const { evaluate } of MODELS) {
    console.log(`\n# ${evaluate.name()}\n`);
    await evaluate.parseAsync(options, { from: 'user' });
  }
});

export const command = new Command('eval').description('score a model, or all of them, on labelled data');
command.addCommand(all, { isDefault: true });
for (const { evaluate } of MODELS) command.addCommand(evaluate);

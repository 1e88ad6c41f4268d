import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SingleBar } from 'cli-progress';
import { Command, InvalidArgumentError } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { encodeWeights } from '../models/weights-file.ts';
import { openWeights, WEIGHTS_EXTENSION } from '../models/weights-source.ts';
import { checkCorporaFolder, openCorpora } from '../training/corpora.ts';
import type { Progress, TrainedModels, TrainingRun } from '../training/trainer.ts';

export interface TrainOptions {
  readonly corpora: string;
  readonly output: string;
  readonly seed: number;
}

export interface EvalOptions {
  readonly corpora: string;
  readonly weights?: string;
  readonly seed: number;
}

function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

function modelCommand(model: string, description: string): Command {
  return new Command(model)
    .description(description)
    .option('--corpora <folder>', 'the corpora, laid out as docs/training.md describes', 'corpora')
    .option('--seed <number>', 'the same seed and data give the same weights', wholeNumber, 1)
    .hook('preAction', (command) => {
      // The default folder may be absent, where the data is the user's own.
      if (command.getOptionValueSource('corpora') === 'cli') checkCorporaFolder(command.getOptionValue('corpora'));
    });
}

/** `khichdi train MODEL`, with the options that all models share. */
export function trainCommand(model: string, description: string): Command {
  return modelCommand(model, description).requiredOption('--output <folder>', 'where to write the weights');
}

/** `khichdi eval MODEL`, with the options that all models share. */
export function evalCommand(model: string, description: string): Command {
  return modelCommand(model, description).option('--weights <folder>', 'score these weights, not the shipped ones');
}

/** Runs `work` with a bar on standard error for each step that it reports. */
export async function withProgress<T>(work: (progress: Progress) => T | Promise<T>): Promise<T> {
  const bar = new SingleBar({ format: '{bar} {percentage}% {step}', noTTYOutput: true, barsize: 24 });
  let current: string | undefined;
  const finish = (): void => {
    if (current !== undefined) bar.stop();
  };
  try {
    return await work((step, done) => {
      if (step !== current) {
        bar.update(1);
        finish();
        bar.start(1, 0, { step });
        current = step;
      }
      bar.update(done);
    });
  } finally {
    finish();
  }
}

/** Fails before minutes are spent on training, and leaves nothing behind for a run that is then refused or stopped. */
function checkFolderCanBeMade(folder: string): void {
  const outermostMade = mkdirSync(folder, { recursive: true });
  if (outermostMade !== undefined) rmSync(outermostMade, { recursive: true });
}

/** Trains, then writes each model whole into the output folder. */
export async function trainAndSave(
  { corpora, output, seed }: TrainOptions,
  train: (run: TrainingRun) => TrainedModels | Promise<TrainedModels>,
): Promise<void> {
  const hasModels = existsSync(output) && readdirSync(output).some((file) => file.endsWith(WEIGHTS_EXTENSION));
  const weights = openWeights(hasModels ? output : undefined);
  checkFolderCanBeMade(output);
  const models = await withProgress((progress) => train({ corpora: openCorpora(corpora), seed, progress, weights }));
  mkdirSync(output, { recursive: true });
  for (const [name, model] of Object.entries(models)) {
    const path = join(output, name + WEIGHTS_EXTENSION);
    const bytes = encodeWeights(name, model);
    await writeFileAtomic(path, bytes);
    console.log(`Wrote ${path} (${(bytes.length / 1e6).toFixed(2)} MB)`);
  }
}

import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from './processes.ts';
import { inProject, writeLines } from './workspace.ts';

/** Words a second, each the best of three passes. */
export interface Peers {
  taggers(posts: readonly string[]): Promise<{ fasttext: number; crfsuite: number }>;
  svm(questions: readonly string[]): Promise<number>;
}

// peers.py trains its SVM inside `questions` and has no way to time it, so this catches the pipeline as it is made.
const TIME_SVM = `
import sys, timeit, peers
made, make = [], peers.make_pipeline
peers.make_pipeline = lambda *steps: made.append(make(*steps)) or made[0]
peers.questions()
questions = open(sys.argv[1], encoding='utf-8').read().strip().split('\\n')
seconds = min(timeit.repeat(lambda: made[0].predict(questions), number=1, repeat=3))
print('svm', round(len(' '.join(questions).split()) / seconds))`;

// peers.py leaves its models in the temporary folder. They take a minute or two to train, so they are kept.
const MODELS = inProject('.tools/peers');

/** Undefined where that Python cannot import `peers.py` from that folder. */
export function openPeers(folder: string, python: string): Peers | undefined {
  const options = { cwd: folder, env: { ...process.env, TMPDIR: MODELS, OMP_NUM_THREADS: '1', PYTHONUTF8: '1' } };
  if (spawnSync(python, ['-B', '-c', 'import peers'], options).status !== 0) return undefined;
  mkdirSync(MODELS, { recursive: true });
  const run = (...args: string[]): Promise<string> => outputOf(spawn(python, ['-B', ...args], options));
  const figure = (output: string, name: string): number => Number(new RegExp(`^${name} (\\d+)`, 'm').exec(output)?.[1]);
  return {
    async taggers(posts) {
      const scores = join(MODELS, 'scores.txt');
      if (!existsSync(scores)) {
        console.error('Training fastText and CRFsuite, once for this checkout.');
        writeFileSync(scores, await run('peers.py', 'words'));
      }
      const output = await run('peers.py', 'speed', writeLines(posts));
      return { fasttext: figure(output, 'fasttext'), crfsuite: figure(output, 'crfsuite') };
    },
    svm: async (questions) => figure(await run('-c', TIME_SVM, writeLines(questions)), 'svm'),
  };
}

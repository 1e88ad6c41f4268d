import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { timed, wordsASecond } from '../measure.ts';
import { type Environment, runNode, startNode, watchMemory } from '../processes.ts';
import { SHORT_MESSAGE } from '../texts.ts';
import { PROGRAMS, writeLines } from '../workspace.ts';
import { type Door, type Job, type Session, warmMs } from './door.ts';

const toJsonLines = (job: Job): string[] => [
  PROGRAMS.command,
  ...(job === 'link' ? ['annotate', '--link'] : [job]),
  '--format',
  'jsonl',
];

export interface FileRun {
  readonly ms: number;
  readonly peakMb: number;
}

/** A text file to JSON Lines, from the command's start to its end, with a worker for each core that it is given. */
export async function runOnFile(job: Job, path: string, cores: number, env?: Environment): Promise<FileRun> {
  const memory = watchMemory(env);
  const args = [...toJsonLines(job), '--file', path, '--workers', String(cores)];
  const ms = await timed(() => runNode(args, { env: memory.env, cores, discardOutput: true }));
  return { ms, peakMb: (await memory.read()).peakMb };
}

/** The command at the end of a pipe, answering each line before it gets the next. */
function openPipe(job: Job, env: Environment): Session {
  const child = startNode([...toJsonLines(job), '--input-format', 'text', '--workers', '1'], { env });
  const closed = once(child, 'close');
  const answers = createInterface(child.stdout!)[Symbol.asyncIterator]();
  return {
    async one(text) {
      child.stdin!.write(`${text}\n`);
      if ((await answers.next()).done) throw new Error(`The command ended early: ${child.stderr!.read()}`);
    },
    stop() {
      child.stdin!.end();
      return closed;
    },
  };
}

export const command: Door = {
  name: 'command',
  coldMs: (job, { localEnv }) => timed(() => runNode([...toJsonLines(job), SHORT_MESSAGE], { env: localEnv })),
  async measure(workload, { localEnv }) {
    const { job, large } = workload;
    const pipe = openPipe(job, localEnv);
    const warm = await warmMs(pipe, workload);
    await pipe.stop();
    const { ms, peakMb } = await runOnFile(job, writeLines(large), 1, localEnv);
    return { warmMs: warm, wordsASecond: wordsASecond(large, ms), peakMb };
  },
};

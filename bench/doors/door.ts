import type { JobName } from '../../models/jobs.ts';
import { inTurn, median, timed, wordsASecond } from '../measure.ts';
import { type Environment, watchMemory } from '../processes.ts';
import type { Services } from '../services.ts';
import { SHORT_MESSAGE } from '../texts.ts';

/** `link` is `annotate` with its names linked from the cache. */
export type Job = JobName | 'link';

/** Three lots of messages, which a process meets in this order. */
export interface Workload {
  readonly job: Job;
  readonly warmUp: readonly string[];
  readonly singles: readonly string[];
  readonly large: readonly string[];
}

export interface Figures {
  readonly warmMs: number;
  /** Undefined where the door takes no large input for the job. */
  readonly wordsASecond?: number;
  readonly peakMb: number;
}

export interface Door {
  readonly name: string;
  /** From the start of a new process to its first answer. */
  coldMs(job: Job, services: Services): Promise<number>;
  measure(workload: Workload, services: Services): Promise<Figures>;
}

/** A process that answers for as long as it is asked. Each call rejects unless the answer is a success. */
export interface Session {
  one(this: void, text: string): Promise<unknown>;
  many?(this: void, texts: readonly string[]): Promise<unknown>;
  stop(this: void): Promise<unknown>;
}

export interface SessionDoor {
  readonly name: string;
  readonly env: (services: Services) => Environment;
  readonly open: (job: Job, env: Environment, services: Services) => Session | Promise<Session>;
}

/** The median time of one message, after as many others. */
export async function warmMs({ one }: Session, { warmUp, singles }: Workload): Promise<number> {
  await inTurn(warmUp.slice(0, singles.length), one);
  return median(await inTurn(singles, (text) => timed(() => one(text))));
}

export function sessionDoor({ name, env, open }: SessionDoor): Door {
  return {
    name,
    async coldMs(job, services) {
      const start = performance.now();
      const session = await open(job, env(services), services);
      await session.one(SHORT_MESSAGE);
      const ms = performance.now() - start;
      await session.stop();
      return ms;
    },
    async measure(workload, services) {
      const { job, warmUp, large } = workload;
      const memory = watchMemory(env(services));
      const session = await open(job, memory.env, services);
      const { many } = session;
      await many?.(warmUp);
      const figures = {
        warmMs: await warmMs(session, workload),
        wordsASecond: many && wordsASecond(large, await timed(() => many(large))),
        peakMb: (await memory.read()).peakMb,
      };
      await session.stop();
      return figures;
    },
  };
}

/** Splits texts into runs of at most `count` texts and `length` characters. */
export function batches(texts: readonly string[], most: { count: number; length: number }): string[][] {
  const all: string[][] = [];
  let length = Infinity;
  for (const text of texts) {
    if (length + text.length > most.length || all.at(-1)?.length === most.count) {
      all.push([]);
      length = 0;
    }
    all.at(-1)!.push(text);
    length += text.length;
  }
  return all;
}

import type { Piscina } from 'piscina';
import type { AnalyzerOptions } from '../models/analyzer.ts';
import { type Finished, finishOffline, type Workbench } from './batch.ts';
import type { Row } from './input/rows.ts';
import type { Crew } from './process-file.ts';
import type { WorkerSetup } from './worker.ts';

export interface ThreadOptions {
  readonly threads: number;
  readonly analyzerOptions: AnalyzerOptions;
  /** Whether the input is known to be worth threads from its first row. */
  readonly isLarge: boolean;
}

/** A thread takes about this long to start and warm up, so less work than this is done sooner without. */
const SOLO_MS = 400;
/** Enough that no thread waits for the next batch to be read. */
const BATCHES_A_THREAD = 4;

/** Works in this thread until the job proves long, and then in worker threads. */
export function threadCrew(bench: Workbench, { threads, analyzerOptions, isLarge }: ThreadOptions): Crew {
  let soloMs = isLarge ? SOLO_MS : 0;
  let isClosed = false;
  let pool: Promise<Piscina<readonly Row[], Finished>> | undefined;

  async function startPool(): Promise<Piscina<readonly Row[], Finished>> {
    const { Piscina } = await import('piscina');
    return new Piscina({
      // The build puts every chunk beside the worker.
      filename: new URL('../dist/worker.js', import.meta.url).href,
      workerData: { analyzerOptions, plan: bench.plan } satisfies WorkerSetup,
      minThreads: threads,
      maxThreads: threads,
      concurrentTasksPerWorker: 2,
    });
  }

  async function finishInThread(rows: readonly Row[]): Promise<Finished> {
    pool ??= startPool();
    try {
      return await (await pool).run(rows);
    } catch (error) {
      // An error loses its class and code on the way from a thread, so it is met again here.
      if (!isClosed) finishOffline(bench, rows);
      throw error;
    }
  }

  return {
    concurrency: threads * BATCHES_A_THREAD,
    async finish(rows) {
      if (soloMs >= SOLO_MS && !isClosed) return finishInThread(rows);
      const started = performance.now();
      const finished = finishOffline(bench, rows);
      soloMs += performance.now() - started;
      return finished;
    },
    async close() {
      isClosed = true;
      await (await pool)?.destroy();
    },
  };
}

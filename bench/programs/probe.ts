// Preloaded into a measured process, whose memory it keeps written in a file.
import { renameSync, writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { peakMegabytes } from '../../test/support/peak-memory.ts';

export interface Memory {
  readonly peakMb: number;
  readonly nowMb: number;
}

function write(): void {
  const file = process.env.BENCH_MEMORY_FILE!;
  const peakMb = peakMegabytes(process.pid, process.resourceUsage().maxRSS);
  const memory: Memory = { peakMb, nowMb: process.memoryUsage.rss() / 2 ** 20 };
  writeFileSync(`${file}.new`, JSON.stringify(memory));
  renameSync(`${file}.new`, file);
}

if (isMainThread) {
  setInterval(write, 200).unref();
  process.on('exit', write);
}

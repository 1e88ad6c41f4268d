// Preloaded into a measured process, whose memory it keeps written in a file.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

export interface Memory {
  readonly peakMb: number;
  readonly nowMb: number;
}

// Linux counts the parent's size at the time of the fork in a child's maxRSS.
function peakKilobytes(): number {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]);
}

function write(): void {
  const file = process.env.BENCH_MEMORY_FILE!;
  const memory: Memory = { peakMb: peakKilobytes() / 1024, nowMb: process.memoryUsage.rss() / 2 ** 20 };
  writeFileSync(`${file}.new`, JSON.stringify(memory));
  renameSync(`${file}.new`, file);
}

if (isMainThread) {
  setInterval(write, 200).unref();
  process.on('exit', write);
}

import { readFileSync } from 'node:fs';

/** The peak resident memory of a running process, by Linux's own count. Elsewhere it is `maxRssKb`, the process's. */
export function peakMegabytes(pid: number, maxRssKb: number): number {
  if (process.platform !== 'linux') return maxRssKb / 1024;
  // Linux counts the parent's size at the time of the fork in a child's maxRSS.
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

import { SingleBar } from 'cli-progress';

export interface Progress {
  update(bytesRead: number, rows: number): void;
  stop(): void;
}

/** A quick run shows no bar at all. */
const QUIET_MS = 300;

/** A bar on standard error. Without the input's `size`, it has only the count and the rate. */
export function startProgress(size: number | undefined): Progress {
  const counts = '{rows} rows, {rate} a second';
  const bar = new SingleBar({
    format: size === undefined ? counts : `{bar} {percentage}%  ${counts}, {eta_formatted} left`,
    barsize: 20,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    etaBuffer: 500,
    clearOnComplete: true,
    // Leaves the terminal's wrapping alone, so that nothing needs restoring after Ctrl-C.
    linewrap: true,
    forceRedraw: true,
  });
  const started = performance.now();
  return {
    update(bytesRead, rows) {
      const elapsed = performance.now() - started;
      if (elapsed < QUIET_MS) return;
      const payload = {
        rows: rows.toLocaleString('en'),
        rate: Math.round((1000 * rows) / elapsed).toLocaleString('en'),
      };
      if (bar.isActive) bar.update(bytesRead, payload);
      else bar.start(size ?? Infinity, bytesRead, payload);
    },
    stop: () => bar.stop(),
  };
}

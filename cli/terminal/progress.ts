import cliProgress from 'cli-progress';

export interface Progress {
  update(bytesDone: number, rows: number): void;
  stop(): void;
}

/** A quick run shows no bar at all. */
const QUIET_MS = 300;

/** A bar on standard error. Without the input's `size`, it has only the count and the rate. */
export function startProgress(size: number | undefined): Progress {
  const counts = '{rows} rows, {rate} a second';
  const bar = new cliProgress.SingleBar({
    format: size === undefined ? counts : `{bar} {percentage}%  ${counts}, {left} left`,
    barsize: 20,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // Leaves the terminal's wrapping alone, so that nothing needs restoring after Ctrl-C.
    linewrap: true,
    forceRedraw: true,
  });
  const started = performance.now();
  return {
    update(bytesDone, rows) {
      const elapsed = performance.now() - started;
      if (elapsed < QUIET_MS || rows === 0) return;
      const secondsLeft = Math.ceil((elapsed / 1000) * Math.max((size ?? 0) / bytesDone - 1, 0));
      const payload = {
        rows: rows.toLocaleString('en'),
        rate: Math.round((1000 * rows) / elapsed).toLocaleString('en'),
        left: cliProgress.Format.TimeFormat(secondsLeft, { autopaddingChar: '' }, 1),
      };
      if (bar.isActive) bar.update(bytesDone, payload);
      else bar.start(size ?? Infinity, bytesDone, payload);
    },
    stop: () => bar.stop(),
  };
}

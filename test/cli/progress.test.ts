import { expect, onTestFinished, test, vi } from 'vitest';
import { startProgress } from '../../cli/terminal/progress.ts';

test.each([
  [4000, /25% {2}5,000 rows, 125 a second, 2m0s left/],
  [undefined, /5,000 rows, 125 a second(?!,)/],
])('progress through %s bytes shows the rate, and the time left where it is known', (size, line) => {
  const { isTTY } = process.stderr;
  process.stderr.isTTY = true;
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => {
    vi.restoreAllMocks();
    process.stderr.isTTY = isTTY;
  });

  const progress = startProgress(size);
  progress.update(1, 1);
  expect(write).not.toHaveBeenCalled();
  now.mockReturnValue(40_000);
  progress.update(1000, 5000);
  progress.stop();
  expect(write.mock.calls.join('')).toMatch(line);
});

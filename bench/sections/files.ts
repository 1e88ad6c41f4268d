import { availableParallelism } from 'node:os';
import type { Section } from '../bench.ts';
import { runOnFile } from '../doors/command.ts';
import { librarySpeeds } from '../doors/library.ts';
import { FLAT, type Target } from '../report.ts';
import { endlessly } from '../texts.ts';
import { writeLargeFile } from '../workspace.ts';

export const files: Section = async ({ texts: { posts }, scale, full, portion, leaveOut }) => {
  const rows: number[][] = [];
  async function annotate(megabytes: number, cores: number): Promise<{ speed: number; peakMb: number }> {
    const { path, words } = writeLargeFile(endlessly(posts.warm), megabytes * scale);
    const { ms, peakMb } = await runOnFile('annotate', path, cores);
    const speed = (words * 1000) / ms;
    rows.push([megabytes * scale, cores, ms / 1000, speed, peakMb]);
    return { speed, peakMb };
  }

  const [library] = await librarySpeeds('annotate', [{ warm: portion(posts.warm), timed: portion(posts.timed) }]);
  const one = await annotate(50, 1);
  const targets: Target[] = [
    { name: 'Text to JSON Lines ÷ the library, on one core', measured: one.speed / library, unit: '×', atLeast: 1 / 3 },
  ];
  const two = availableParallelism() > 1 ? await annotate(50, 2) : undefined;
  if (two)
    targets.push({ name: 'A file on two cores ÷ on one', measured: two.speed / one.speed, unit: '×', atLeast: 1.6 });
  else leaveOut('a file on two cores: this machine has one');
  if (full) {
    const measured = (await annotate(500, two ? 2 : 1)).peakMb / (two ?? one).peakMb;
    targets.push({ name: `Peak memory at ${500 * scale} MB of input ÷ at a tenth`, measured, unit: '×', atMost: FLAT });
  } else leaveOut('the 500 MB file: pass --full');
  const columns = ['MB', 'Cores', 'Seconds', 'Words/s', 'Peak, MB'];
  return { table: { title: '`khichdi annotate`, from a text file to JSON Lines', columns, rows }, targets };
};

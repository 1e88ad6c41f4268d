import type { JobName } from '../../models/jobs.ts';
import type { Section } from '../bench.ts';
import { runOnFile } from '../doors/command.ts';
import { inTurn } from '../measure.ts';
import { FLAT } from '../report.ts';
import { endlessly, neverRepeating } from '../texts.ts';
import { writeLargeFile } from '../workspace.ts';

export const growth: Section = async ({ texts: { posts }, scale }) => {
  const inputs = { posts: () => endlessly(posts.warm), 'never repeating': neverRepeating };
  const cases: [JobName, keyof typeof inputs, megabytes: number][] = [
    ['annotate', 'posts', 3],
    ['annotate', 'never repeating', 1],
    ['transliterate', 'posts', 0.25],
    ['translate', 'posts', 0.25],
    ['classify', 'posts', 0.25],
  ];
  const results = await inTurn(cases, async ([job, input, megabytes]) => {
    const size = megabytes * scale;
    const [small, large] = await inTurn([size, size * 10], (each) =>
      runOnFile(job, writeLargeFile(inputs[input](), each).path, 1),
    );
    const slower = large.ms / small.ms;
    return {
      slower,
      larger: large.peakMb / small.peakMb,
      row: [job, input, size, small.ms / 1000, slower, small.peakMb, large.peakMb],
    };
  });
  const worst = (ratio: 'slower' | 'larger'): number => Math.max(...results.map((result) => result[ratio]));
  return {
    table: {
      title: 'The command on one core, at ten times the input',
      columns: ['Job', 'Input', 'MB', 'Seconds', 'Time at 10× ÷ that', 'Peak, MB', 'Peak at 10×, MB'],
      rows: results.map(({ row }) => row),
    },
    targets: [
      { name: 'Time at ten times the input, worst job', measured: worst('slower'), unit: '×', atMost: 10 },
      { name: 'Peak memory at ten times the input, worst job', measured: worst('larger'), unit: '×', atMost: FLAT },
    ],
  };
};

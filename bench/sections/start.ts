import type { Section } from '../bench.ts';
import { lambda } from '../doors/api.ts';
import { inTurn, median, repeat, timed } from '../measure.ts';
import { runNode, watchMemory } from '../processes.ts';
import { SHORT_MESSAGE } from '../texts.ts';
import { PROGRAMS } from '../workspace.ts';

export const start: Section = async ({ scaled, services }) => {
  const outside = await services();
  const sentence = [PROGRAMS.command, SHORT_MESSAGE];
  const starts: [string, () => Promise<number>][] = [
    ['`node -e 0`', () => timed(() => runNode(['-e', '0']))],
    ['`khichdi "one sentence"`', () => timed(() => runNode(sentence))],
    ["The Lambda bundle's first answer", () => lambda.coldMs('annotate', outside)],
  ];
  // By turns, so that a busy moment slows all three alike.
  const rounds = await repeat(scaled(21, 3), () => inTurn(starts, ([, time]) => time()));
  const times = starts.map((_, at) => median(rounds.map((round) => round[at])));
  const [node, command, bundle] = times;
  const memory = watchMemory();
  await runNode(sentence, memory);
  const { peakMb } = await memory.read();
  return {
    table: { title: 'Start-up', columns: ['Process', 'ms'], rows: starts.map(([name], at) => [name, times[at]]) },
    targets: [
      { name: 'The command on one sentence ÷ `node -e 0`', measured: command / node, unit: '×', atMost: 4 },
      { name: 'The command on one sentence, peak memory', measured: peakMb, unit: ' MB', atMost: 150 },
      { name: "The Lambda bundle's first answer ÷ `node -e 0`", measured: bundle / node, unit: '×', atMost: 6 },
    ],
  };
};

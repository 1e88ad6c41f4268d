import { JOBS } from '../../models/jobs.ts';
import type { Section } from '../bench.ts';
import { librarySpeeds } from '../doors/library.ts';
import { inTurn } from '../measure.ts';
import { neverRepeating, type Sample, take } from '../texts.ts';

const MESSAGES = 300;

export const languages: Section = async ({ texts, scaled }) => {
  const count = scaled(MESSAGES, 10);
  const madeUp = neverRepeating();
  const inputs: [string, Sample][] = [
    ...texts.byLanguage(),
    ['Words that never repeat', { warm: take(madeUp, count), timed: take(madeUp, count) }],
  ];
  const speeds = await inTurn(JOBS, (job) =>
    librarySpeeds(
      job,
      // `annotate` is so quick that it needs more words than the rest before the compiler is done with it.
      inputs.map(([, { warm, timed }]) => ({
        warm: warm.slice(0, job === 'annotate' ? count * 10 : count / 2),
        timed: timed.slice(0, count),
      })),
    ),
  );
  return {
    table: {
      title: 'The library on one core, by language, in words a second',
      columns: ['Text', ...JOBS],
      rows: inputs.map(([name], at) => [name, ...speeds.map((ofJob) => ofJob[at])]),
    },
  };
};

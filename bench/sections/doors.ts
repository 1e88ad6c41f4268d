import { JOBS } from '../../models/jobs.ts';
import type { Bench, Section } from '../bench.ts';
import { http, lambda } from '../doors/api.ts';
import { bot } from '../doors/bot.ts';
import { command } from '../doors/command.ts';
import type { Door, Figures, Job, Workload } from '../doors/door.ts';
import { library } from '../doors/library.ts';
import { inTurn, median, repeat } from '../measure.ts';
import type { Services } from '../services.ts';
import { endlessly, NAMED_MESSAGES, take } from '../texts.ts';

const DOORS = [library, command, http, lambda, bot];

/** Messages in the large input: enough of each job for a second or so. */
const LARGE: Record<Job, number> = {
  annotate: 32_000,
  transliterate: 6000,
  translate: 6000,
  classify: 6000,
  link: 6000,
};

function workloadFor(job: Job, { texts: { posts }, scaled }: Bench): Workload {
  const source = endlessly(job === 'link' ? NAMED_MESSAGES : [...posts.timed, ...posts.warm]);
  return {
    job,
    warmUp: take(source, scaled(2000, 20)),
    singles: take(source, scaled(100, 10)),
    large: take(source, scaled(LARGE[job], 100)),
  };
}

async function fillCache(door: Door, services: Services): Promise<void> {
  await door.coldMs('link', services);
  await door.measure({ job: 'link', warmUp: NAMED_MESSAGES, singles: NAMED_MESSAGES, large: NAMED_MESSAGES }, services);
}

type Cell = Figures & { readonly job: Job; readonly door: Door; readonly coldMs: number };

export const doors: Section = async (bench) => {
  const services = await bench.services();
  // One for the folder, one for the table, and the bot, which asks for names with no message around them.
  await inTurn([library, lambda, bot], (door) => fillCache(door, services));
  const requests = services.wikipediaRequests();
  const cells: Cell[] = [];
  for (const job of [...JOBS, 'link'] as const) {
    const workload = workloadFor(job, bench);
    for (const door of DOORS) {
      const coldMs = median(await repeat(bench.scaled(3), () => door.coldMs(job, services)));
      cells.push({ job, door, coldMs, ...(await door.measure(workload, services)) });
    }
  }
  if (requests === 0 || services.wikipediaRequests() > requests) throw new Error('Links did not come from the cache.');

  const shareOfLibrary = ({ job, wordsASecond }: Cell): number | undefined =>
    wordsASecond && wordsASecond / cells.find((cell) => cell.job === job && cell.door === library)!.wordsASecond!;
  const httpBatches = cells.find(({ job, door }) => job === 'annotate' && door === http)!;
  return {
    table: {
      title: 'Every job through every door',
      columns: ['Job', 'Door', 'Cold, ms', 'Warm, ms', 'Large, words/s', '÷ library', 'Peak, MB'],
      rows: cells.map((cell) => [
        cell.job === 'link' ? 'link, cached' : cell.job,
        cell.door.name,
        cell.coldMs,
        cell.warmMs,
        cell.wordsASecond,
        shareOfLibrary(cell),
        cell.peakMb,
      ]),
    },
    targets: [
      {
        name: 'HTTP batches ÷ the library, words/s',
        measured: shareOfLibrary(httpBatches)!,
        unit: '×',
        atLeast: 1 / 3,
      },
    ],
  };
};

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { JOBS } from '../../models/jobs.ts';
import type { Bench, Section } from '../bench.ts';
import { apiFunctionEnv, apiSession, startApiFunction } from '../doors/api.ts';
import { sum } from '../measure.ts';
import { watchMemory } from '../processes.ts';
import { NAMED_MESSAGES } from '../texts.ts';
import { inProject } from '../workspace.ts';

function megabytes(prefix: string): number[] {
  const folder = inProject('models/weights');
  const names = readdirSync(folder).filter((name) => name.startsWith(prefix));
  return names.map((name) => statSync(join(folder, name)).size / 1e6);
}

/** One instance gets the largest batches of every job, in every language, which loads every model. */
async function functionPeakMb({ texts, services, scaled }: Bench): Promise<number> {
  const outside = await services();
  const memory = watchMemory(apiFunctionEnv(outside));
  const { post, stop } = startApiFunction(memory.env, outside);
  const messages = texts.byLanguage().flatMap(([, { timed }]) => timed.slice(0, scaled(200, 10)));
  for (const job of JOBS) await apiSession(job, post, stop).many(messages);
  await apiSession('link', post, stop).many(NAMED_MESSAGES);
  const { peakMb } = await memory.read();
  await stop();
  return peakMb;
}

export const footprint: Section = async (bench) => {
  const limits: [name: string, measured: number, atMost: number][] = [
    ["The word tagger's weights", sum(megabytes('words')), 10],
    ['Transliteration weights, largest language', Math.max(...megabytes('transliteration')), 3],
    ['Gloss tables, in all', sum(megabytes('translation')), 6],
    ["The question classifier's weights", sum(megabytes('questions')), 3],
    ['The Lambda bundle with every model loaded, peak memory', await functionPeakMb(bench), 512],
  ];
  return { targets: limits.map(([name, measured, atMost]) => ({ name, measured, unit: ' MB', atMost })) };
};

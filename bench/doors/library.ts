import { pathToFileURL } from 'node:url';
import { median, repeat, timed, wordsASecond } from '../measure.ts';
import { type Launch, runNode, watchMemory } from '../processes.ts';
import type { Plan } from '../programs/library.ts';
import { type Sample, SHORT_MESSAGE } from '../texts.ts';
import { inProject, PROGRAMS, writeLines } from '../workspace.ts';
import type { Door, Job } from './door.ts';

const program = (job: Job): string[] => [PROGRAMS.library, pathToFileURL(inProject('dist/')).href, job];

/** The milliseconds of each timed step of a plan, in a new process. */
async function runPlan(job: Job, plan: Plan, launch: Launch): Promise<number[][]> {
  return JSON.parse(await runNode([...program(job), '--plan', writeLines([JSON.stringify(plan)])], launch));
}

/** Words a second on one core for each sample: one pass after all the warming, in the best of three processes. */
export async function librarySpeeds(job: Job, samples: readonly Sample[]): Promise<number[]> {
  const plan: Plan = [
    ...samples.map(({ warm }) => ({ file: writeLines(warm), timing: 'none' as const })),
    ...samples.map(({ timed: texts }) => ({ file: writeLines(texts), timing: 'whole' as const })),
  ];
  const runs = await repeat(3, () => runPlan(job, plan, { cores: 1 }));
  return samples.map((sample, at) => wordsASecond(sample.timed, Math.min(...runs.map((times) => times[at][0]))));
}

export const library: Door = {
  name: 'library',
  coldMs: (job, { localEnv }) => timed(() => runNode([...program(job), SHORT_MESSAGE], { env: localEnv })),
  async measure({ job, warmUp, singles, large }, { localEnv }) {
    const memory = watchMemory(localEnv);
    const plan: Plan = [
      { file: writeLines(warmUp), timing: 'none' },
      { file: writeLines(singles), timing: 'each' },
      { file: writeLines(large), timing: 'whole' },
    ];
    const [each, [whole]] = await runPlan(job, plan, memory);
    return { warmMs: median(each), wordsASecond: wordsASecond(large, whole), peakMb: (await memory.read()).peakMb };
  },
};

// Calls the built package as a user's program would. Arguments: the URL of dist/, a job, then a message or `--plan FILE`.
import type { Job } from '../doors/door.ts';

/** Files of one message a line. Each is passed over once, in order. */
export type Plan = readonly { readonly file: string; readonly timing: 'none' | 'each' | 'whole' }[];

const [dist, job, message, planFile] = process.argv.slice(2) as [string, Job, string, string?];
const { createAnalyzer }: typeof import('../../models/index.ts') = await import(`${dist}index.js`);
const analyzer = createAnalyzer();

async function openPass(): Promise<(texts: readonly string[]) => unknown> {
  if (job !== 'link') {
    const run = analyzer[job];
    return (texts) => {
      let result: unknown;
      for (const text of texts) result = run(text);
      return result;
    };
  }
  const { openServices }: typeof import('../../lookup/index.ts') = await import(`${dist}lookup.js`);
  const { linker } = openServices(process.env, { analyzer });
  return async (texts) => {
    let result: unknown;
    for (const text of texts) result = await linker.link(analyzer.annotate(text));
    return result;
  };
}

const pass = await openPass();

async function time(texts: readonly string[]): Promise<number> {
  const start = performance.now();
  await pass(texts);
  return performance.now() - start;
}

if (planFile === undefined) console.log(JSON.stringify(await pass([message])));
else {
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const times: number[][] = [];
  for (const { file, timing } of JSON.parse(readFileSync(planFile, 'utf8')) as Plan) {
    const texts = readFileSync(file, 'utf8').trimEnd().split('\n');
    const taken: number[] = [];
    for (const part of timing === 'each' ? texts.map((text) => [text]) : [texts]) taken.push(await time(part));
    if (timing !== 'none') times.push(taken);
  }
  console.log(JSON.stringify(times));
}

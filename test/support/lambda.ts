import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BundleOptions, bundleFunctions, type FunctionName } from '../../functions/bundle.ts';
import { peakMegabytes } from './peak-memory.ts';

/** One function's bundle, built as the stack builds it, outside the checkout and so away from its node_modules. */
export function buildBundle(name: FunctionName, own: Pick<BundleOptions, 'weights' | 'names'> = {}) {
  const folder = mkdtempSync(join(tmpdir(), `khichdi-${name}-`));
  bundleFunctions({ folder, functions: [name], ...own });
  return {
    folder,
    /** The module that exports `handler`. */
    entry: join(folder, `dist/${name}.mjs`),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

const RUNTIME = `
  const loading = import(process.argv[1]);
  process.on('message', async ({ event, timeoutMs }) => {
    const deadline = Date.now() + timeoutMs;
    const { handler } = await loading;
    const result = await handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() });
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    process.send({ result, usage: { cpuMs: (userCPUTime + systemCPUTime) / 1000, maxRSS } });
  });`;

/** An instance of a function in a process of its own, with only the settings in `env`. Like Lambda's, it takes one event at a time. */
export function startFunction(entry: string, env: object) {
  const child = spawn(process.execPath, ['--input-type=module', '--eval', RUNTIME, pathToFileURL(entry).href], {
    env: { ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  let output = '';
  let usage = { cpuMs: 0, maxRSS: 0 };
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', (text) => (output += text));
  const ended = once(child, 'close');
  return {
    async invoke(this: void, event: object, timeoutMs = 29_000) {
      child.send({ event, timeoutMs });
      const [reply] = await Promise.race([once(child, 'message'), ended]);
      if (reply?.usage === undefined) throw new Error(`The function died: ${output}`);
      usage = reply.usage;
      return reply.result;
    },
    /** All that it has logged. */
    output: () => output,
    /** Its CPU time to the end of the last event, and its peak resident memory. Ask before it stops. */
    usage: () => ({ cpuMs: usage.cpuMs, peakMb: peakMegabytes(child.pid!, usage.maxRSS) }),
    async stop(this: void) {
      child.kill('SIGKILL');
      await ended;
    },
  };
}

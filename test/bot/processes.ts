import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { COMMAND } from '../support/command.ts';
import type { Json } from '../support/fake-telegram.ts';

const SETUP = fileURLToPath(new URL('../../infra/bot-setup.ts', import.meta.url));

/** A Node process with none of this machine's settings, which ends with the test. */
function start(args: string[], env: object, channel = false) {
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'pipe', channel ? 'ipc' : 'ignore'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  function stop(signal: NodeJS.Signals) {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop('SIGKILL')));
  return { child, ended, stop, output: () => output };
}

export const runSetup = (args: string[], env: object) => start(['--import', 'tsx', SETUP, ...args], env).ended;

export const startPolling = (args: string[], env: object) => start([COMMAND, 'bot', ...args], env);

/** One instance of the webhook function, from the bundle in `folder`. */
export function startLambda(folder: string, env: object) {
  const runtime = `
    const loading = import(${JSON.stringify(pathToFileURL(join(folder, 'dist/telegram.mjs')))});
    process.on('message', async (event) => {
      const deadline = Date.now() + 29000;
      process.send(await (await loading).handler(event, { getRemainingTimeInMillis: () => deadline - Date.now() }));
    });`;
  const { child, ended, ...instance } = start(['--input-type=module', '--eval', runtime], env, true);
  return {
    ...instance,
    /** Posts an update as API Gateway does, and gives the status; undefined if the instance dies first. */
    async post(update: Json, secret?: string): Promise<number | undefined> {
      const body = Buffer.from(typeof update === 'string' ? update : JSON.stringify(update)).toString('base64');
      child.send({ headers: { 'x-telegram-bot-api-secret-token': secret }, body, isBase64Encoded: true });
      return Promise.race([once(child, 'message').then(([{ statusCode }]) => statusCode), ended.then(() => undefined)]);
    },
  };
}

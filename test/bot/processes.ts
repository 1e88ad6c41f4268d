import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { COMMAND } from '../support/command.ts';

const SETUP = fileURLToPath(new URL('../../infra/bot-setup.ts', import.meta.url));

/** A Node process with none of this machine's settings, which ends with the test. */
function start(args: string[], env: object) {
  const child = spawn(process.execPath, args, {
    env: { PATH: process.env.PATH, ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  function stop(signal: NodeJS.Signals) {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => {
    await stop('SIGKILL');
  });
  return { ended, stop, output: () => output };
}

export const runSetup = (args: string[], env: object) => start(['--import', 'tsx', SETUP, ...args], env).ended;

export const startPolling = (args: string[], env: object) => start([COMMAND, 'bot', ...args], env);

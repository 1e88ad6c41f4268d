import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Memory } from './programs/probe.ts';
import { PROGRAMS, scratchPath } from './workspace.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Launch {
  /** The whole environment: variables such as NODE_EXTRA_CA_CERTS slow Node's start severalfold. */
  readonly env?: Environment;
  /** Holds the process to this many cores, where `CAN_PIN`. */
  readonly cores?: number;
  readonly discardOutput?: boolean;
}

export const CAN_PIN = spawnSync('taskset', ['-c', '0', 'true'], { env: {} }).status === 0;

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

export function startNode(args: readonly string[], { env = {}, cores, discardOutput }: Launch = {}): ChildProcess {
  const pin = cores !== undefined && CAN_PIN ? ['taskset', '-c', `0-${cores - 1}`] : [];
  const [command, ...rest] = [...pin, process.execPath, ...args];
  const child = spawn(command, rest, { env, stdio: ['pipe', discardOutput ? 'ignore' : 'pipe', 'pipe'] });
  running.add(child);
  return child.on('close', () => running.delete(child));
}

/** What a process printed. One that fails ends the run, since its time would mean nothing. */
export async function outputOf(child: ChildProcess): Promise<string> {
  const [output, errors, [status]] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    text(child.stderr!),
    once(child, 'close'),
  ]);
  if (status !== 0) throw new Error(`${child.spawnargs.join(' ')} ended with status ${status}:\n${errors}`);
  return output;
}

export const runNode = (args: readonly string[], launch?: Launch): Promise<string> => outputOf(startNode(args, launch));

export interface Server {
  readonly url: string;
  stop(this: void): Promise<void>;
}

/** Starts a server that prints its address on standard error. Its log is written, and goes nowhere. */
export async function startServer(args: readonly string[], env?: Environment): Promise<Server> {
  const child = startNode(args, { env, discardOutput: true });
  const closed = once(child, 'close');
  const [said] = await Promise.race([once(child.stderr!, 'data'), closed]);
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(said))?.[0];
  if (url === undefined) throw new Error(`The server did not start: ${said}`);
  return {
    url,
    async stop() {
      child.kill();
      await closed;
    },
  };
}

export interface MemoryWatch {
  /** For the process to be watched. */
  readonly env: Environment;
  read(): Promise<Memory>;
}

// Longer than the probe takes between writes.
const PROBE_WAIT_MS = 300;

export function watchMemory(env: Environment = {}): MemoryWatch {
  const file = scratchPath('.json');
  const NODE_OPTIONS = `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(PROGRAMS.probe)}`;
  return {
    env: { ...env, NODE_OPTIONS, BENCH_MEMORY_FILE: file },
    async read() {
      await sleep(PROBE_WAIT_MS);
      return JSON.parse(readFileSync(file, 'utf8'));
    },
  };
}

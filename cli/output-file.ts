import {
  createWriteStream,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { KhichdiError } from '../models/errors.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Lets the disk take one batch while the next is made. */
const WRITE_AHEAD = 2 ** 21;

function refusal(code: string, path: string, problem: string, remedy: string): KhichdiError {
  return new KhichdiError(code, { problem, remedy, field: 'output', value: path });
}

/** Refuses an output (by default, standard output) that is one of the inputs under any name, or cannot be a file. */
export function checkOutput(path: string | undefined, inputs: readonly Stats[]): void {
  const existing = path === undefined ? fstatSync(process.stdout.fd) : statSync(path, { throwIfNoEntry: false });
  const name = path ?? 'Standard output';
  if (existing?.isFile() && inputs.some(({ dev, ino }) => dev === existing.dev && ino === existing.ino)) {
    throw refusal('OUTPUT_IS_INPUT', name, `${name} is a file that this run reads.`, 'Write to another file.');
  }
  if (path === undefined) return;
  if (/\.(xlsx?|ods)$/i.test(path)) {
    throw refusal('BAD_OUTPUT', path, `${path} would be a workbook.`, 'End its name in .csv, which Excel opens.');
  }
  if (existing?.isDirectory() || /(^|[/\\])$/.test(path)) {
    throw refusal('BAD_OUTPUT', path, `"${path}" is not the name of a file.`, 'Give one, such as out.csv.');
  }
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) {
    throw refusal('BAD_OUTPUT', path, `There is no folder ${dirname(path)}.`, 'Make it first.');
  }
}

/** Writes beside the file and renames at the end, so that it appears only when whole. */
export async function writeWhole(path: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a named pipe must stay what it is.
  if (existing && !existing.isFile()) return pipeline(bytes, createWriteStream(path));
  const target = existing ? realpathSync(path) : path;
  const partial = join(dirname(target), `.${basename(target).slice(0, 60)}.${process.pid}.partial`);
  const discard = (): void => rmSync(partial, { force: true });
  const stop = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const fd = openSync(partial, 'wx', existing?.mode);
    await pipeline(bytes, createWriteStream(partial, { fd, highWaterMark: WRITE_AHEAD }));
    renameSync(partial, target);
  } finally {
    discard();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

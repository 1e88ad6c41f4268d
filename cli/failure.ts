import { getSystemErrorMap } from 'node:util';
import { KhichdiError } from '../models/errors.ts';
import { printable } from './terminal/printable.ts';

/** Prints misuse and refusals by the system as one line. Anything else is a fault of ours, and keeps its stack. */
export function reportFailure(error: unknown): void {
  const line = describe(error);
  if (line === undefined) throw error;
  process.stderr.write(`khichdi: ${printable(line)}\n`);
  process.exitCode = 1;
}

function describe(error: unknown): string | undefined {
  if (error instanceof KhichdiError) return `${error.message} [${error.code}]`;
  if (!(error instanceof Error && 'syscall' in error)) return undefined;
  const { errno = 0, code, path, syscall } = error as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? error.message;
  return `${path === undefined ? `Cannot ${syscall}` : `Cannot use ${path}`}: ${reason}. [${code}]`;
}

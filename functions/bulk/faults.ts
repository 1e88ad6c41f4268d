import type { FileReport } from '../../files/index.ts';
import { KhichdiError } from '../../models/errors.ts';
import { OPTIONS_NAME, optionsKey } from './layout.ts';
import { MAX_FILE_BYTES, MAX_OPTIONS_BYTES, TIMEOUT_SECONDS } from './limits.ts';

const SPLIT = 'Split it into smaller files, which also run side by side.';

export function tooLarge(size: number): KhichdiError {
  return new KhichdiError('FILE_TOO_LARGE', {
    problem: `The file holds ${Math.ceil(size / 1e6)} MB, and the limit is ${MAX_FILE_BYTES / 1e6} MB, unzipped.`,
    remedy: SPLIT,
    field: 'file',
  });
}

export function tooSlow(): KhichdiError {
  return new KhichdiError('FILE_TOO_SLOW', {
    problem: `The file was not finished in the ${TIMEOUT_SECONDS / 60} minutes that a function may run.`,
    remedy: SPLIT,
    field: 'file',
  });
}

export function optionsTooLarge(): KhichdiError {
  return new KhichdiError('BAD_OPTIONS', {
    problem: `${OPTIONS_NAME} holds more than ${MAX_OPTIONS_BYTES} bytes.`,
    remedy: 'Keep that name for options, such as {"column": "text"}.',
    field: 'options',
  });
}

export function resultTaken(result: string): KhichdiError {
  return new KhichdiError('RESULT_TAKEN', {
    problem: `${result} already holds the result of another file.`,
    remedy: 'Rename this file, or delete that result.',
    field: 'key',
  });
}

/** The error file of an input that has no result. */
export function describeFailure(key: string, { message, code, field }: KhichdiError): string {
  const isOfOptions = field !== undefined && field !== 'file' && field !== 'key';
  return lines(
    `${key} was not processed.`,
    `${message} [${code}]`,
    ...(isOfOptions ? [`Options are read from ${optionsKey(key)}, written as {"column": "text"}.`] : []),
    'Then upload the file again. Until then, any result beside this note is that of an earlier upload.',
  );
}

/** The error file of an input whose result is whole but for some rows. */
export function describeBadRows(key: string, result: string, { rows, badRows, firstBadRows }: FileReport): string {
  return lines(
    `${badRows} of the ${rows} rows of ${key} could not be processed. [BAD_ROWS]`,
    `The others are in ${result}, where each bad row keeps its place. Correct these, and upload the file again:`,
    ...firstBadRows.map(({ line, message }) => `line ${line}: ${message}`),
    ...(badRows > firstBadRows.length ? [`and ${badRows - firstBadRows.length} more`] : []),
  );
}

const lines = (...all: string[]): string => `${all.join('\n')}\n`;

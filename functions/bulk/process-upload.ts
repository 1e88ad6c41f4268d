import { buffer } from 'node:stream/consumers';
import { type FileOptions, type FileReport, parseFileOptions, processFile } from '../../files/index.ts';
import type { Analyzer } from '../../models/analyzer.ts';
import { KhichdiError } from '../../models/errors.ts';
import { inspect, isReplaced, read, type Written, withdraw, write } from './bucket.ts';
import { describeBadRows, describeFailure, optionsTooLarge, resultTaken, tooLarge, tooSlow } from './faults.ts';
import { errorKey, jobOf, nameOf, optionsKey, resultKey } from './layout.ts';
import { MAX_FILE_BYTES, MAX_OPTIONS_BYTES } from './limits.ts';
import type { Upload } from './uploads.ts';

export type Outcome =
  | { readonly outcome: 'done'; readonly rows: number; readonly badRows: number }
  | { readonly outcome: 'refused'; readonly code: string }
  | { readonly outcome: 'superseded' };

/** The file was deleted before its turn, or a later upload has taken this one's place. */
class Superseded extends Error {}

/**
 * Leaves a result or an error file for one upload, and rejects only for faults that another attempt may not meet.
 * `signal` fires when there is just time left to write the error file.
 */
export async function processUpload(upload: Upload, analyzer: Analyzer, signal: AbortSignal): Promise<Outcome> {
  try {
    const { key, report } = await writeResult(upload, analyzer, signal);
    if (report.badRows === 0) await withdraw(upload, errorKey(upload.key));
    else await writeErrorFile(upload, describeBadRows(upload.key, key, report));
    return { outcome: 'done', rows: report.rows, badRows: report.badRows };
  } catch (error) {
    if (error instanceof Superseded) return { outcome: 'superseded' };
    const fault = signal.aborted && [error, (error as Error).cause].includes(signal.reason) ? tooSlow() : error;
    // Bad weights are the deployment's fault, not the file's: its message waits in the queues for a better one.
    if (!(fault instanceof KhichdiError) || fault.field === 'weights') throw fault;
    await writeErrorFile(upload, describeFailure(upload.key, fault));
    return { outcome: 'refused', code: fault.code };
  }
}

async function writeResult(
  upload: Upload,
  analyzer: Analyzer,
  signal: AbortSignal,
): Promise<{ key: string; report: FileReport }> {
  const job = jobOf(upload.key);
  const options = await readOptions(upload);
  const file = await read(upload.bucket, upload.key, upload.etag);
  if (file === undefined) throw new Superseded();
  if (file.size > MAX_FILE_BYTES) {
    file.body.destroy();
    throw tooLarge(file.size);
  }
  const name = nameOf(upload.key);
  const run = await processFile({ job, analyzer, options, signal, input: file.body, name, maxBytes: MAX_FILE_BYTES });
  const key = resultKey(upload.key, run.extension);
  const check = mayReplace(upload, key);
  try {
    await check(await inspect(upload, key));
    await write(upload, key, { body: run.output, contentType: run.contentType }, check);
  } finally {
    run.output.destroy();
  }
  return { key, report: run.report() };
}

async function readOptions({ bucket, key }: Upload): Promise<FileOptions> {
  const file = await read(bucket, optionsKey(key));
  if (file === undefined) return {};
  if (file.size <= MAX_OPTIONS_BYTES) return parseFileOptions(await buffer(file.body));
  file.body.destroy();
  throw optionsTooLarge();
}

function mayReplace(upload: Upload, key: string): (held: Written | undefined) => Promise<void> {
  return async (held) => {
    if (held?.isOfAnotherFile) throw resultTaken(key);
    // Neither test is enough alone: a later upload may have the same bytes and new options, or have written nothing yet.
    if ((held?.uploadTime ?? 0) > upload.time || (await isReplaced(upload))) throw new Superseded();
  };
}

async function writeErrorFile(upload: Upload, body: string): Promise<void> {
  const key = errorKey(upload.key);
  try {
    await write(upload, key, { body, contentType: 'text/plain; charset=utf-8' }, mayReplace(upload, key));
  } catch (error) {
    if (error instanceof Superseded) return;
    throw error;
  }
  // A later upload may have succeeded meanwhile, and found no error file to remove.
  if (await isReplaced(upload)) await withdraw(upload, key);
}

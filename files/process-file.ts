import { addAbortSignal, PassThrough, pipeline, Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import type { Analyzer } from '../models/analyzer.ts';
import type { JobName } from '../models/jobs.ts';
import { type BadRow, type Finished, finishOffline, finishOnline, type Workbench } from './batch.ts';
import { FILE_TYPES, type Format } from './formats.ts';
import type { Batches } from './input/batches.ts';
import type { ByteSource } from './input/bytes.ts';
import { openLines } from './input/lines.ts';
import { openRows } from './input/open-rows.ts';
import type { Layout, Row } from './input/rows.ts';
import { type OutsideServices, runJob } from './jobs.ts';
import type { FileOptions } from './options.ts';
import { chooseFormat, createWriter, holdsWordLabels } from './output/index.ts';
import type { Plan, Writer } from './output/writer.ts';
import { createLedger, type FileReport, type Ledger } from './report.ts';

/** Something that finishes several batches at once, as threads do. */
export interface Crew {
  readonly concurrency: number;
  finish(rows: readonly Row[]): Promise<Finished>;
  close?(): Promise<void>;
}

export interface FileRequest extends OutsideServices {
  readonly job: JobName;
  readonly analyzer: Analyzer;
  /** A stream, or `[buffer]`. It is closed when the run ends, however it ends. */
  readonly input: ByteSource;
  /** The file's name, whose extension tells its format. */
  readonly name?: string;
  readonly options?: FileOptions;
  /** Whether to count languages and names for the report. */
  readonly summary?: boolean;
  /** More than this, unzipped, fails the run with `FILE_TOO_LARGE`. */
  readonly maxBytes?: number;
  readonly signal?: AbortSignal;
  readonly onBadRow?: (badRow: BadRow) => void;
  /** In place of the format's own writer. */
  readonly writer?: Writer;
  /** In place of this thread, for runs with no service and no writer of their own. */
  readonly crew?: (bench: Workbench) => Crew;
}

export interface FileRun {
  /** How the input was understood. */
  readonly layout: Layout;
  readonly format: Format;
  /** Such as `.csv` or `.jsonl.gz`. */
  readonly extension: string;
  readonly contentType: string;
  /** Reading it does the work. If it fails, what it gave so far is not a whole file. */
  readonly output: Readable;
  /** The counts so far, which are final once `output` has ended. */
  report(): FileReport;
}

const BATCH_ROWS = 1000;
const BATCH_SIZE = 1_000_000;
/** Few enough that a linker's cache holds a batch's names, and that output keeps coming under a rate limit. */
const ONLINE_BATCH_ROWS = 200;
/** The default level would make compression slower than labelling. */
const GZIP_LEVEL = 3;

/**
 * Starts a job on a file, in constant memory. It resolves once the head of the file is understood.
 *
 * @example
 * const run = await processFile({ job: 'annotate', analyzer, input: createReadStream(path), name: path });
 * await pipeline(run.output, createWriteStream(`out${run.extension}`));
 * console.log(run.report().badRows);
 */
export async function processFile(request: FileRequest): Promise<FileRun> {
  const { input, signal } = request;
  const source = input instanceof Readable ? input : Readable.from(input);
  // A failure reaches the caller through whichever read meets it.
  source.on('error', () => {});
  if (signal) addAbortSignal(signal, source);
  try {
    const run = await start(request, source);
    run.output.once('close', () => source.destroy());
    return run;
  } catch (error) {
    source.destroy();
    throw error;
  }
}

async function start(request: FileRequest, source: Readable): Promise<FileRun> {
  const { job, analyzer, options = {} } = request;
  // Bad options and weights fail here, before any input is awaited or output begun.
  runJob(analyzer, job, '', options);
  const { lines, gzipped } = await openLines(source, { encoding: options.encoding, maxBytes: request.maxBytes });
  const { layout, rows } = await openRows(lines, request.name, options);
  const format = chooseFormat(job, layout.format, options.format);
  // These formats tie each label to a word by position alone.
  const pretokenized = options.pretokenized || holdsWordLabels(layout.format) || format === 'fire';
  const plan: Plan = {
    job,
    options: { languages: options.languages, language: options.language, all: options.all, pretokenized },
    layout,
    format,
    online: request.linker !== undefined || request.translator !== undefined,
    summary: request.summary ?? false,
  };
  const ledger = createLedger(plan.summary, request.onBadRow);
  const bench = { analyzer, plan, writer: request.writer ?? (await createWriter(plan)) };
  const plain = Readable.from(produce(request, bench, rows, ledger), { objectMode: false });
  const gzip = options.gzip ?? gzipped;
  return {
    layout,
    format,
    extension: FILE_TYPES[format].extension + (gzip ? '.gz' : ''),
    contentType: gzip ? 'application/gzip' : FILE_TYPES[format].contentType,
    // A generator's own stream could not close while it waits for input.
    output: pipeline(plain, gzip ? createGzip({ level: GZIP_LEVEL }) : new PassThrough(), () => {}),
    report: ledger.report,
  };
}

function chooseCrew(request: FileRequest, bench: Workbench): Crew {
  if (bench.plan.online) return { concurrency: 1, finish: (rows) => finishOnline(bench, rows, request) };
  if (request.crew && !request.writer) return request.crew(bench);
  return { concurrency: 1, finish: async (rows) => finishOffline(bench, rows) };
}

async function* produce(
  request: FileRequest,
  bench: Workbench,
  batches: Batches<Row>,
  ledger: Ledger,
): AsyncIterable<Uint8Array> {
  const { start, end } = bench.writer;
  const crew = chooseCrew(request, bench);
  const pieces = Readable.from(cut(batches, batchRows(bench.plan), ledger));
  try {
    if (start) yield Buffer.from(start);
    const { concurrency } = crew;
    for await (const finished of pieces.map((rows) => crew.finish(rows), { concurrency })) {
      request.signal?.throwIfAborted();
      ledger.record(finished);
      if (finished.bytes.length > 0) yield finished.bytes;
    }
    if (end) yield Buffer.from(end);
  } finally {
    await crew.close?.();
  }
}

function batchRows({ online, layout }: Plan): number {
  // However short a row is, its output may hold every column and heading.
  const leastRowSize = JSON.stringify(layout.columns).length;
  return Math.min(online ? ONLINE_BATCH_ROWS : BATCH_ROWS, Math.ceil(BATCH_SIZE / leastRowSize));
}

async function* cut(batches: Batches<Row>, size: number, ledger: Ledger): Batches<Row> {
  for await (const rows of batches) {
    ledger.countRead(rows.length);
    for (let at = 0; at < rows.length; at += size) {
      // Input that is already in memory never waits, and would keep timers and signals from ever firing.
      await setImmediate();
      yield rows.slice(at, at + size);
    }
  }
}

import { once } from 'node:events';
import { createReadStream, fstatSync, openSync, type Stats, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Readable } from 'node:stream';
import type { BadRow } from '../files/batch.ts';
import { formatOfName } from '../files/formats.ts';
import { describeFault, type Writer } from '../files/output/writer.ts';
import { type FileRequest, type FileRun, processFile } from '../files/process-file.ts';
import type { FileReport } from '../files/report.ts';
import { summaryLines } from '../files/summary.ts';
import { threadCrew } from '../files/threads.ts';
import { KhichdiError } from '../models/errors.ts';
import type { Task } from './task.ts';
import { checkOutput, writeWhole } from './output-file.ts';
import { counted, note } from './terminal/note.ts';
import { printable } from './terminal/printable.ts';
import { createView, glossNote } from './terminal/view.ts';

const LISTED_BAD_ROWS = 100;
const LARGE_FILE = 8_000_000;

interface Input {
  readonly bytes: FileRequest['input'];
  /** Known for a regular file. */
  readonly stats?: Stats;
  bytesRead(): number;
}

/** Runs a job on `--file`, on standard input, or on messages from the command line that are bound for a file's format. */
export async function runFile(task: Task, messages: readonly string[]): Promise<void> {
  const { job, flags, analyzer, analyzerOptions } = task;
  // Notes that nobody reads any more are no reason to lose the output.
  process.stderr.on('error', () => {});
  const input = openInput(flags.file, messages);
  checkOutput(flags.output, [input.stats ?? [], flags.names === undefined ? [] : statSync(flags.names)].flat());
  const onScreen = flags.output === undefined && process.stdout.isTTY;
  const asked = flags.format ?? (flags.output === undefined ? undefined : formatOfName(flags.output));
  const isPretty = asked === 'pretty' || (asked === undefined && onScreen);
  const summaryOnly = flags.summary === true && onScreen && asked === undefined;
  const threads = flags.workers ?? availableParallelism();
  const isLarge = (input.stats?.size ?? 0) > LARGE_FILE;

  const run = await processFile({
    job,
    analyzer,
    input: input.bytes,
    name: flags.file,
    options: {
      ...flags,
      inputFormat: messages.length > 0 ? 'text' : flags.inputFormat,
      format: summaryOnly || asked === 'pretty' ? 'text' : asked,
      gzip: flags.gzip ?? /\.gz$/i.test(flags.output ?? ''),
    },
    summary: flags.summary,
    writer: isPretty && !summaryOnly ? await prettyWriter(task) : undefined,
    crew: threads > 1 ? (bench) => threadCrew(bench, { threads, analyzerOptions, isLarge }) : undefined,
    onBadRow: badRowLister(),
    ...((flags.link || flags.via) && (await import('./services.ts')).servicesFor(task, true)),
  });

  const showsProgress = process.stderr.isTTY && (!onScreen || summaryOnly);
  const output = showsProgress ? withProgress(run, input) : run.output;
  if (flags.output !== undefined) await writeWhole(flags.output, output);
  else {
    for await (const bytes of output)
      if (!summaryOnly && !process.stdout.write(bytes)) await once(process.stdout, 'drain');
  }

  const report = run.report();
  if (job === 'translate' && !flags.via && (isPretty || run.format === 'text')) note(glossNote);
  if (flags.output !== undefined && process.stderr.isTTY)
    note(`Wrote ${counted(report.rows, 'row')} to ${flags.output}.`);
  conclude(report, flags.output !== undefined || summaryOnly ? process.stdout : process.stderr);
}

function openInput(path: string | undefined, messages: readonly string[]): Input {
  if (messages.length > 0) {
    if (path !== undefined) {
      throw new KhichdiError('TWO_INPUTS', {
        problem: 'Both --file and text were given.',
        remedy: 'Give one file at a time, with quotation marks around a name that has spaces.',
        field: 'file',
        value: path,
      });
    }
    const lines = messages.map((text) => `${text.replaceAll(/[\r\n]/g, ' ')}\n`);
    return { bytes: [Buffer.from(lines.join(''))], bytesRead: () => 0 };
  }
  const isStandardInput = path === undefined || path === '-';
  if (isStandardInput && process.stdin.isTTY) note('Type one message a line. Ctrl-D ends.');
  const fd = isStandardInput ? 0 : openSync(path, 'r');
  const stats = fstatSync(fd);
  if (stats.isDirectory()) {
    throw new KhichdiError('EISDIR', {
      problem: `${path} is a folder.`,
      remedy: 'Give one file.',
      field: 'file',
      value: path,
    });
  }
  const bytes: Readable & { bytesRead: number } = isStandardInput ? process.stdin : createReadStream(path, { fd });
  return { bytes, stats: stats.isFile() ? stats : undefined, bytesRead: () => bytes.bytesRead };
}

async function prettyWriter({ job }: Task): Promise<Writer> {
  const view = await createView();
  return {
    row(row, result) {
      if (job === 'annotate') return row.text.trim() === '' ? '' : `${view(result)}\n`;
      return job === 'classify' ? `${printable(row.text)}\n  ${view(result)}` : view(result);
    },
    badRow: () => '',
  };
}

function badRowLister(): (badRow: BadRow) => void {
  let count = 0;
  return (badRow) => {
    // Set at once, since a closed pipe may end the run early.
    process.exitCode = 1;
    if (++count <= LISTED_BAD_ROWS) note(`Line ${badRow.line}: ${describeFault(badRow)}`);
  };
}

async function* withProgress(run: FileRun, input: Input): AsyncIterable<Uint8Array> {
  const progress = (await import('./terminal/progress.ts')).startProgress(input.stats?.size);
  try {
    for await (const bytes of run.output) {
      const { rows, rowsRead } = run.report();
      // Reading runs ahead of the work.
      progress.update(input.bytesRead() * (rows / Math.max(rowsRead, 1)), rows);
      yield bytes;
    }
  } finally {
    progress.stop();
  }
}

function conclude(
  { rows, badRows, shortfalls, shortfallReason, summary }: FileReport,
  summaryTo: NodeJS.WriteStream,
): void {
  if (summary) summaryTo.write(`${summaryLines(summary).map(printable).join('\n')}\n`);
  if (shortfalls > 0) note(`${counted(shortfalls, 'row')} kept the offline result. ${shortfallReason}`);
  const unlisted = badRows > LISTED_BAD_ROWS ? ` The first ${LISTED_BAD_ROWS} are listed above.` : '';
  if (badRows > 0)
    note(`khichdi: ${counted(badRows, 'bad row')} of ${rows.toLocaleString('en')}.${unlisted} [BAD_ROWS]`);
}

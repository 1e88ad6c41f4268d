import { buffer } from 'node:stream/consumers';
import { Markup } from 'telegraf';
import { bold, type FmtString } from 'telegraf/format';
import type { Document } from 'telegraf/types';
import { formatOfName } from '../files/formats.ts';
import type { FileOptions } from '../files/options.ts';
import { type FileRun, processFile } from '../files/process-file.ts';
import { summaryLines } from '../files/summary.ts';
import { KhichdiError } from '../models/errors.ts';
import type { JobName } from '../models/jobs.ts';
import { spend } from './allowances.ts';
import { clip, fit } from './fit.ts';
import type { Request } from './requests.ts';
import { count, MAX_FILE_MEGABYTES } from './texts.ts';
import { type Reply, replyingTo, type Turn } from './turn.ts';
import { lines } from './wording.ts';

// Telegram shows sizes in these megabytes.
const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2 ** 20;
const MAX_CAPTION_LENGTH = 1024;
// Kept back from the work, for sending the result.
const UPLOAD_MS = 6000;
const COLUMN_BUTTONS = 30;
const NAME_LENGTH = 40;
/** The column number that stands for a table of one column with no header. */
const NO_HEADER = 0;

const JOBS = new Map<string | undefined, JobName>([
  ['script', 'transliterate'],
  ['translate', 'translate'],
  ['question', 'classify'],
]);

const REMEDY = 'Split it, or use the khichdi command, which takes files of any size.';
const TOO_LARGE = `That file is larger than the ${MAX_FILE_MEGABYTES} MB that I take. ${REMEDY}`;
const TOO_SLOW = `That file takes longer than Telegram gives me. ${REMEDY}`;

export interface DocumentRequest extends Request {
  readonly document: Document;
  /** Chosen by a button, in place of the caption: from 1, or `NO_HEADER`. */
  readonly column?: number;
}

/** People write `note`, `“note”` or `column: note`. */
function columnIn(caption: string): string {
  return caption.replace(/^column[:=\s]+/i, '').replace(/^["“'‘](.+)["”'’]$/, '$1');
}

/** Starts on the column that was chosen. A caption may be a mere remark, so one that names none is passed over. */
async function open(
  turn: Turn,
  request: DocumentRequest,
  bytes: Buffer,
  signal: AbortSignal,
): Promise<[FileRun, string?]> {
  const { command, document, language, column, text: caption } = request;
  const name = document.file_name ?? '';
  const job = JOBS.get(command) ?? 'annotate';
  const start = (choice: FileOptions): Promise<FileRun> =>
    processFile({
      job,
      analyzer: turn.bot.analyzer,
      input: [bytes],
      name,
      // A table is what a phone can open.
      options: { format: formatOfName(name) === 'tsv' ? 'tsv' : 'csv', gzip: false, language, ...choice },
      summary: true,
      maxBytes: MAX_FILE_BYTES,
      signal,
    });
  if (column !== undefined) return [await start(column === NO_HEADER ? { header: false } : { column })];
  if (caption === '') return [await start({})];
  const named = await start({ column: columnIn(caption) }).catch((error: unknown) => {
    if (!(error instanceof KhichdiError && error.field === 'column')) throw error;
  });
  // In a .txt file, a line that happens to equal the caption would pass for the heading of a lone column.
  if (named && (named.layout.columns.length > 1 || formatOfName(name) !== 'text')) return [named];
  named?.output.destroy();
  const run = await start({});
  return run.layout.format === 'text' ? [run] : [run, 'The caption does not pick out one column.'];
}

function caption(run: FileRun, remark?: string): FmtString {
  const { layout } = run;
  const { rows, badRows, firstBadRows, summary } = run.report();
  const column = layout.format === 'text' ? '' : ` from the column “${clip(layout.column ?? '', NAME_LENGTH)}”`;
  const [first] = firstBadRows;
  const outcome = lines([
    bold(`I read ${count(rows, 'row')}${column}.`),
    remark,
    first && `${count(badRows, 'row')} had a fault, noted in the error column. Line ${first.line}: ${first.message}`,
  ]);
  return fit(lines([outcome, summary && summaryLines(summary).join('\n')], '\n\n'), MAX_CAPTION_LENGTH);
}

function askForColumn(columns: readonly string[], command = 'tag'): Reply {
  const button = (label: string, column: number): ReturnType<typeof Markup.button.callback> =>
    Markup.button.callback(clip(label.trim(), NAME_LENGTH) || `Column ${column}`, `${command}:${column}`);
  if (columns.length === 1) {
    return {
      text: `Is the first row, “${clip(columns[0], NAME_LENGTH)}”, a heading or a message?`,
      keyboard: Markup.inlineKeyboard([button('A heading', 1), button('A message', NO_HEADER)]).reply_markup,
    };
  }
  const buttons = columns.slice(0, COLUMN_BUTTONS).map((name, at) => button(name, at + 1));
  return {
    text: 'Which column holds the text? Tap it, or send the file with the column’s name as its caption.',
    keyboard: Markup.inlineKeyboard(buttons, { columns: 2 }).reply_markup,
  };
}

/** What to tell the sender, where the fault is the file's. Any other error is thrown on. */
function explain(error: unknown, command?: string): Reply {
  if (!(error instanceof KhichdiError)) throw error;
  if (error.code === 'FILE_TOO_LARGE') return { text: TOO_LARGE };
  if (error.code === 'COLUMN_UNCLEAR') return askForColumn(error.value as string[], command);
  if (error.field === 'file') return { text: error.message };
  throw error;
}

/** telegraf writes a file's name into a header as it is. */
function resultName({ file_name = '' }: Document, extension: string): string {
  const stem = file_name.replace(/\.\w+$/, '').replaceAll(/["\\/\p{Cc}]/gu, '_');
  return `${clip(stem, NAME_LENGTH)}-khichdi${extension}`;
}

/** Sends the file back with our columns added, and a summary as its caption. It is only ever in memory. */
export async function answerDocument(turn: Turn, request: DocumentRequest): Promise<void> {
  const { document, source, command } = request;
  if ((document.file_size ?? 0) > MAX_FILE_BYTES) return turn.send({ text: TOO_LARGE }, source);
  const refusal = await spend(turn, 'files');
  if (refusal !== undefined) return turn.send({ text: refusal.notice }, source);
  const bytes = await turn.client.download(document.file_id);
  const signal = AbortSignal.timeout(Math.max(0, turn.client.deadline - Date.now() - UPLOAD_MS));
  let result: { run: FileRun; remark?: string; content: Buffer };
  try {
    const [run, remark] = await open(turn, request, bytes, signal);
    result = { run, remark, content: await buffer(run.output) };
  } catch (error) {
    return turn.send(signal.aborted ? { text: TOO_SLOW } : explain(error, command), source);
  }
  const { run, remark, content } = result;
  if (run.report().rows === 0) return turn.send({ text: 'I found no rows of text in that file.' }, source);
  await turn.replyWithDocument(
    { source: content, filename: resultName(document, run.extension) },
    // Beside a file, telegraf silently leaves out an object that is not yet JSON.
    { caption: caption(run, remark), reply_parameters: JSON.stringify(replyingTo(source)) as never },
  );
}

import { isUtf8 } from 'node:buffer';
import { type Batches, peekItems } from './batches.ts';
import { type ByteOptions, type ByteSource, type Bytes, openBytes, peekBytes } from './bytes.ts';
import { type Fault, isBlank, type Line, MAX_RECORD_SIZE, RECORD_TOO_LONG } from './rows.ts';

const LF = 0x0a;
const CR = 0x0d;
const BYTE_ORDER_MARK = 0xfeff;
const SAMPLE_LINES = 100;
const KEPT_OF_LONG_LINE = 1000;

const BAD_ENCODING: Fault = {
  code: 'BAD_ENCODING',
  message: 'The line is not valid UTF-8. Save the file as UTF-8, or name its encoding.',
};

export async function openLines(
  source: ByteSource,
  options: ByteOptions = {},
): Promise<{ lines: Batches<Line>; gzipped: boolean }> {
  const { bytes, gzipped } = await openBytes(source, options);
  return { lines: splitLines(withLineFeeds(bytes)), gzipped };
}

/** The first lines of a file, and the whole file. */
export function sampleLines(
  lines: Batches<Line>,
  isEnough?: (line: Line) => boolean,
): Promise<[Line[], Batches<Line>]> {
  let size = 0;
  let count = 0;
  return peekItems(lines, (line) => {
    size += line.text.length + 100;
    if (!isBlank(line.text)) count++;
    return count >= SAMPLE_LINES || size > MAX_RECORD_SIZE || isEnough?.(line) === true;
  });
}

/** Old Mac programs end lines with CR alone. In any other file, a stray CR is part of its message. */
async function* withLineFeeds(bytes: Bytes): Bytes {
  const [head, whole] = await peekBytes(bytes, (latest, size) => latest.includes(LF) || size > 200_000);
  const loneReturns = head.match(/\r(?![\r\n])/g)?.length ?? 0;
  if (loneReturns < head.split('\n').length) yield* whole;
  else for await (const chunk of whole) yield Buffer.from(chunk.map((byte) => (byte === CR ? LF : byte)));
}

async function* splitLines(bytes: Bytes): Batches<Line> {
  let next = 1;
  let unfinished: Buffer[] = [];
  let unfinishedSize = 0;
  const hold = (part: Buffer): void => {
    if (unfinishedSize <= MAX_RECORD_SIZE) unfinished.push(part);
    unfinishedSize += part.length;
  };
  const finish = async (): Promise<Line[]> => {
    const held = Buffer.concat(unfinished);
    const lines =
      unfinishedSize > MAX_RECORD_SIZE
        ? [{ line: next, text: held.toString('utf8', 0, KEPT_OF_LONG_LINE), fault: RECORD_TOO_LONG }]
        : await decode(held, next);
    next += lines.length;
    unfinished = [];
    unfinishedSize = 0;
    return lines;
  };

  for await (const chunk of bytes) {
    // A line that may reach the limit is finished alone, so that it takes no others with it.
    let from = 0;
    if (unfinishedSize + chunk.length > MAX_RECORD_SIZE && chunk.includes(LF)) {
      from = chunk.indexOf(LF) + 1;
      hold(chunk.subarray(0, from - 1));
      yield await finish();
    }
    const last = chunk.lastIndexOf(LF);
    if (last >= from) {
      hold(chunk.subarray(from, last));
      yield await finish();
    }
    hold(chunk.subarray(last + 1));
  }
  const isEmpty = unfinishedSize <= 3 && /^\ufeff?$/.test(Buffer.concat(unfinished).toString());
  if (!isEmpty) yield await finish();
}

function toLine(raw: string, line: number): Line {
  let end = raw.length;
  while (raw.charCodeAt(end - 1) === CR) end--;
  // Files that were joined end to end have a mark in the middle too.
  return { line, text: raw.slice(raw.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0, end) };
}

async function decode(block: Buffer, first: number): Promise<Line[]> {
  if (isUtf8(block)) {
    return block
      .toString()
      .split('\n')
      .map((raw, index) => toLine(raw, first + index));
  }
  // Excel's plain "CSV" is Windows-1252, which may first show far down a file, in one curly quote.
  const { default: iconv } = await import('iconv-lite');
  return block
    .toString('latin1')
    .split('\n')
    .map((raw, index) => {
      const bytes = Buffer.from(raw, 'latin1');
      const asUtf8 = toLine(bytes.toString(), first + index);
      if (isUtf8(bytes)) return asUtf8;
      const isWestern = !/[\x80-\xff]{5}/.test(raw) && !/[\u0900-\u0dff\u2000-\u27ff\ud800-\udbff]/.test(asUtf8.text);
      return isWestern
        ? toLine(iconv.decode(bytes, 'windows-1252'), first + index)
        : { ...asUtf8, fault: BAD_ENCODING };
    });
}

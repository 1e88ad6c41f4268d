import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { KhichdiError } from '../../models/errors.ts';
import { peek } from './batches.ts';

export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export type Bytes = AsyncIterable<Buffer>;

export interface ByteOptions {
  /** The most bytes to accept, after unzipping. */
  readonly maxBytes?: number;
  readonly encoding?: string;
}

const PIECE_SIZE = 32 * 1024;
const SIGNATURE_SIZE = 8;

/** The start of a stream, as one character a byte, and the whole stream. */
export async function peekBytes(
  bytes: Bytes,
  isEnough: (latest: Buffer, size: number) => boolean,
): Promise<[string, Bytes]> {
  let size = 0;
  const [head, whole] = await peek(bytes, (chunk) => isEnough(chunk, (size += chunk.length)));
  return [Buffer.concat(head).toString('latin1'), whole];
}

// A short line that someone has just typed gets its answer without waiting for the next.
const holdsSignature = (latest: Buffer, size: number): boolean =>
  size >= SIGNATURE_SIZE || (latest.at(-1) === 0x0a && latest[0] < 0x80 && latest.length === size);

/** A user's file as UTF-8, in small pieces. */
export async function openBytes(source: ByteSource, options: ByteOptions): Promise<{ bytes: Bytes; gzipped: boolean }> {
  const [signature, stored] = await peekBytes(inPieces(source), holdsSignature);
  const gzipped = signature.startsWith('\x1f\x8b');
  const [head, bytes] = await peekBytes(capped(gzipped ? gunzip(stored) : stored, options.maxBytes), holdsSignature);
  refuseOtherKinds(head);
  const encoding = options.encoding ?? wideEncoding(head);
  if (encoding === undefined) refuseBinary(head);
  return { bytes: encoding === undefined ? bytes : await transcode(bytes, encoding), gzipped };
}

async function* inPieces(source: ByteSource): Bytes {
  for await (const chunk of source) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    for (let at = 0; at < bytes.length; at += PIECE_SIZE) yield bytes.subarray(at, at + PIECE_SIZE);
  }
}

async function* gunzip(bytes: Bytes): Bytes {
  try {
    // The pipeline hands any failure to its last stream, which throws it here.
    yield* pipeline(Readable.from(bytes), createGunzip({ chunkSize: PIECE_SIZE }), () => {});
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && String(error.code).startsWith('Z_'))) throw error;
    throw unreadable(
      'FILE_DAMAGED',
      `The gzip file is cut short or damaged (${error.message}).`,
      'Compress or copy it again.',
    );
  }
}

async function* capped(bytes: Bytes, maxBytes = Infinity): Bytes {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > maxBytes) {
      throw unreadable(
        'FILE_TOO_LARGE',
        `The file holds more than ${maxBytes / 1e6} MB, unzipped.`,
        'Split it into smaller files.',
      );
    }
    yield chunk;
  }
}

function refuseOtherKinds(head: string): void {
  const saveAsCsv = 'In Excel, choose Save As and then "CSV UTF-8", and give that file.';
  if (head.startsWith('PK\x03\x04')) {
    throw unreadable('FILE_IS_WORKBOOK', 'The file is an Excel workbook (.xlsx) or another zip archive.', saveAsCsv);
  }
  if (head.startsWith('\xd0\xcf\x11\xe0')) {
    throw unreadable('FILE_IS_WORKBOOK', 'The file is an Excel workbook (.xls) or another Office file.', saveAsCsv);
  }
}

function refuseBinary(head: string): void {
  const sample = head.slice(0, 1024);
  // oxlint-disable-next-line no-control-regex
  const controls = sample.match(/[\x00-\x06\x0e-\x1a]/g)?.length ?? 0;
  if (/^(%PDF-|\{\\rtf)/.test(sample) || controls > 2 + sample.length / 30) {
    throw unreadable('FILE_NOT_TEXT', 'The file is not plain text.', 'Save it as UTF-8 text, CSV or JSON Lines.');
  }
}

/** UTF-16 and UTF-32 show by their byte-order mark, or by the zeros between Roman letters. */
function wideEncoding(head: string): string | undefined {
  if (head.startsWith('\xff\xfe\0\0') || head.startsWith('\0\0\xfe\xff')) return 'utf-32';
  // oxlint-disable-next-line no-control-regex
  if (/^(\xff\xfe|([^\0]\0){2})/.test(head)) return 'utf-16le';
  // oxlint-disable-next-line no-control-regex
  return /^(\xfe\xff|(\0[^\0]){2})/.test(head) ? 'utf-16be' : undefined;
}

async function transcode(bytes: Bytes, encoding: string): Promise<Bytes> {
  const { default: iconv } = await import('iconv-lite');
  if (!iconv.encodingExists(encoding)) {
    throw new KhichdiError('UNKNOWN_ENCODING', {
      problem: `There is no encoding "${String(encoding)}".`,
      remedy: 'Give a name such as utf-8, utf-16, windows-1252 or macintosh.',
      field: 'encoding',
      value: encoding,
    });
  }
  const decoder = iconv.getDecoder(encoding);
  async function* decoded(): Bytes {
    let held = '';
    for await (const chunk of bytes) {
      const text = held + decoder.write(chunk);
      // Half of a surrogate pair cannot be written as UTF-8.
      held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      yield Buffer.from(text.slice(0, text.length - held.length));
    }
    yield Buffer.from(held + (decoder.end() ?? ''));
  }
  return decoded();
}

export function unreadable(code: string, problem: string, remedy: string): KhichdiError {
  return new KhichdiError(code, { problem, remedy, field: 'file' });
}

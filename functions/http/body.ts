import type { IncomingMessage } from 'node:http';
import type { Context } from 'hono';
import { KhichdiError } from '../../models/errors.ts';
import { quoted } from './errors.ts';
import { bodyOf } from './gateway.ts';
import { eventOf, headerOf, incomingOf } from './incoming.ts';
import { LIMITS } from './limits.ts';
import type { Fields } from './schemas.ts';

const UTF8 = new TextDecoder('utf-8', { fatal: true });
const FLAGS = new Set(['pretokenized', 'link', 'all']);
const FLAG_VALUES = new Map([
  ['', true],
  ['1', true],
  ['true', true],
  ['0', false],
  ['false', false],
]);

/** The fields of a request: those of its query string, and over them those of its body. */
export async function readFields(c: Context): Promise<Fields> {
  const type = headerOf(c, 'content-type')?.toLowerCase() ?? '';
  const encoding = headerOf(c, 'content-encoding') ?? 'identity';
  if (encoding !== 'identity') throw unsupported('Content-Encoding', encoding);
  if (Number(headerOf(c, 'content-length')) > LIMITS.bodyBytes) throw tooLarge();
  const bytes = await readBytes(c);
  if (bytes.length > LIMITS.bodyBytes) throw tooLarge();

  const fields = parseBody(decode(bytes, type), type);
  const queryAt = c.req.url.indexOf('?');
  return queryAt < 0 ? fields : { ...parseParameters(c.req.url.slice(queryAt)), ...fields };
}

function readBytes(c: Context): Uint8Array | Promise<Uint8Array> {
  const incoming = incomingOf(c);
  if (incoming) return readIncoming(incoming).then(withOthers);
  const event = eventOf(c);
  return event ? bodyOf(event) : c.req.arrayBuffer().then((buffer) => new Uint8Array(buffer));
}

let turnEnd: Promise<void> | undefined;

/**
 * Holds a body until the event loop has read all that are waiting. They are then analysed back to back, with the models
 * still in the processor's cache, which reading and writing a socket after each would empty.
 */
function withOthers(bytes: Uint8Array): Promise<Uint8Array> {
  turnEnd ??= new Promise((resolve) => setImmediate(resolve)).then(() => (turnEnd = undefined));
  return turnEnd.then(() => bytes);
}

function readIncoming(incoming: IncomingMessage): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const cutShort = (): void => reject(invalid('The connection closed before the body ended.', 'Send it again.'));
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= LIMITS.bodyBytes) chunks.push(chunk);
      else if (size - chunk.length <= LIMITS.bodyBytes) reject(tooLarge());
    });
    incoming.on('end', () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    incoming.on('error', cutShort);
  });
}

function decode(bytes: Uint8Array, type: string): string {
  const charset = /charset="?([^";\s]+)/.exec(type)?.[1] ?? 'utf-8';
  try {
    return (charset === 'utf-8' ? UTF8 : new TextDecoder(charset, { fatal: true })).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw unsupported('Content-Type', charset);
    throw invalid(
      `The body is not valid ${charset.toUpperCase()}.`,
      'Send UTF-8, or name the charset in Content-Type.',
    );
  }
}

function parseBody(body: string, type: string): Fields {
  const mediaType = type.split(';', 1)[0].trim();
  if (mediaType === 'text/plain') return { text: body };
  if (body === '') return {};
  if (mediaType === 'application/json' || mediaType.endsWith('+json')) return parseJson(body);
  if (mediaType !== '' && mediaType !== 'application/x-www-form-urlencoded') {
    throw unsupported('Content-Type', mediaType);
  }
  // `curl -d` calls whatever it sends a form, so only the body can tell.
  if (/^\s*(\{\s*|\[\s*)"/.test(body)) return parseJson(body);
  return /^(\w+=[^&\s]*&)*texts?=/.test(body) ? parseParameters(body) : { text: body };
}

function parseJson(body: string): Fields {
  let value: unknown;
  try {
    value = JSON.parse(body);
  } catch (error) {
    throw invalid(
      `The body is not JSON: ${(error as Error).message}.`,
      'Mend it, or send a bare message as text/plain.',
    );
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw invalid('The body is JSON, but not an object.', 'Send {"text": "…"} or {"texts": ["…"]}.');
  }
  // Clients in many languages write an option that was left unset as null.
  const fields = value as Fields;
  for (const name in fields) if (fields[name] === null) delete fields[name];
  return fields;
}

/** Query or form parameters, with the types that they would have in JSON. */
function parseParameters(source: string): Fields {
  const values = new Map<string, string[]>();
  for (const [name, value] of new URLSearchParams(source)) {
    if (!values.get(name)?.push(value)) values.set(name, [value]);
  }
  return Object.fromEntries([...values].map(([name, given]) => [name, typed(name, given)]));
}

function typed(name: string, given: string[]): unknown {
  if (name === 'languages') return given.flatMap((codes) => codes.split(','));
  if (name === 'texts' || given.length > 1) return given;
  return FLAGS.has(name) ? (FLAG_VALUES.get(given[0].toLowerCase()) ?? given[0]) : given[0];
}

function invalid(problem: string, remedy: string): KhichdiError {
  return new KhichdiError('INVALID_BODY', { problem, remedy, field: 'body' });
}

function tooLarge(): KhichdiError {
  return new KhichdiError('BODY_TOO_LARGE', {
    problem: `The body is over the limit of ${LIMITS.bodyBytes} bytes.`,
    remedy: 'Split it into several requests.',
    field: 'body',
  });
}

function unsupported(header: string, value: string): KhichdiError {
  return new KhichdiError('UNSUPPORTED_MEDIA_TYPE', {
    problem: `A body in ${quoted(value)} cannot be read.`,
    remedy: 'Send application/json or text/plain, in UTF-8 and not compressed.',
    field: header,
  });
}

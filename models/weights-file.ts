import { KhichdiError } from './errors.ts';

const { crc32 } = process.getBuiltinModule('node:zlib');

// Layout, little-endian: "KHCD", format version, CRC-32 of all that follows it, header length, a JSON header, and then
// the arrays, each aligned so that it is used where it lies.
const MAGIC = 'KHCD';
/** A change to the layout, a hash or the features needs a new one: see docs/architecture.md. */
const FORMAT_VERSION = 1;
const VERSION_AT = 4;
const CHECKSUM_AT = 8;
const HEADER_LENGTH_AT = 12;
export const HEADER_AT = 16;

const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

type ArrayType = keyof typeof ARRAY_TYPES;

export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** A model as it is stored: small facts such as labels in `meta`, and all else in flat arrays. */
export interface Weights<Meta = unknown, Arrays = object> {
  readonly meta: Meta;
  readonly arrays: Arrays;
}

interface Header {
  readonly kind: string;
  readonly meta: unknown;
  readonly sections: readonly { name: string; type: ArrayType; length: number }[];
}

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;

/** @internal */
export function encodeWeights(kind: string, { meta, arrays }: Weights): Buffer {
  const entries = Object.entries(arrays) as [string, NumberArray][];
  const sections = entries.map(([name, array]) => ({ name, type: array[Symbol.toStringTag], length: array.length }));
  const header = Buffer.from(JSON.stringify({ kind, meta, sections } satisfies Header));
  let offset = aligned(HEADER_AT + header.length);
  const bytes = Buffer.alloc(entries.reduce((size, [, array]) => size + aligned(array.byteLength), offset));
  bytes.write(MAGIC);
  bytes.writeUInt32LE(FORMAT_VERSION, VERSION_AT);
  bytes.writeUInt32LE(header.length, HEADER_LENGTH_AT);
  header.copy(bytes, HEADER_AT);
  for (const [, array] of entries) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += aligned(array.byteLength);
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(HEADER_LENGTH_AT)), CHECKSUM_AT);
  return bytes;
}

/** The checksum that the first bytes of a weights file state, which serves as the model's version. @internal */
export function statedChecksum(bytes: Buffer): string {
  return bytes.readUInt32LE(CHECKSUM_AT).toString(16).padStart(8, '0');
}

/** @internal */
export function decodeWeights<W extends Weights>(kind: string, bytes: Buffer, path: string): W {
  verify(bytes, path);
  const headerEnd = HEADER_AT + bytes.readUInt32LE(HEADER_LENGTH_AT);
  const header: Header = JSON.parse(bytes.toString('utf8', HEADER_AT, headerEnd));
  if (header.kind !== kind) throw damaged(path, `it holds the model "${header.kind}", not "${kind}"`);
  const arrays: Record<string, NumberArray> = {};
  let offset = aligned(headerEnd);
  for (const { name, type, length } of header.sections) {
    arrays[name] = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + offset, length);
    offset += aligned(arrays[name].byteLength);
  }
  return { meta: header.meta, arrays } as W;
}

function verify(bytes: Buffer, path: string): void {
  if (bytes.length < HEADER_AT || bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) {
    throw damaged(path, 'it does not start as a Khichdi weights file does');
  }
  const version = bytes.readUInt32LE(VERSION_AT);
  if (version > FORMAT_VERSION) {
    throw new KhichdiError('WEIGHTS_TOO_NEW', {
      problem: `${path} has format version ${version}, and this release reads up to ${FORMAT_VERSION}.`,
      remedy: 'Upgrade khichdi, or train the weights again with this release.',
      field: 'weights',
      value: version,
    });
  }
  if (version === 0 || bytes.readUInt32LE(CHECKSUM_AT) !== crc32(bytes.subarray(HEADER_LENGTH_AT))) {
    throw damaged(path, 'its checksum does not match, so it was cut short or changed');
  }
}

function damaged(path: string, reason: string): KhichdiError {
  return new KhichdiError('WEIGHTS_DAMAGED', {
    problem: `${path} cannot be used: ${reason}.`,
    remedy: 'Restore the file, or train it again with `khichdi train`.',
    field: 'weights',
    value: path,
  });
}

import * as z from 'zod';
import { KhichdiError } from '../models/errors.ts';
import { FORMATS } from './formats.ts';
import { collect } from './input/batches.ts';
import { openLines } from './input/lines.ts';

const format = z.enum(FORMATS, `must be one of ${FORMATS.join(', ')}`);
const flag = z.boolean('must be true or false');
const name = z.string('must be a string').trim().min(1, 'must not be empty');

const fileOptions = z
  .strictObject({
    /** The column or JSON field that holds the text: its name in any letter case, or its number from 1. */
    column: z.union([name, z.int().positive()], 'must be the name or number of a column'),
    /** False for a table whose first row is data. */
    header: flag,
    /** What to read, where the file's name and first line would mislead. */
    inputFormat: format,
    encoding: name,
    /** What to write. By default a table stays a table. */
    format,
    /** Whether to compress the output. By default, as the input was. */
    gzip: flag,
    languages: z.array(name, 'must be a list of language codes').readonly(),
    pretokenized: flag,
    language: name,
    all: flag,
  })
  .partial();

export type FileOptions = Readonly<z.output<typeof fileOptions>>;

/** Checks the contents of an `options.json`, in whatever encoding an editor saved it. */
export async function parseFileOptions(contents: string | Uint8Array): Promise<FileOptions> {
  const result = fileOptions.safeParse(parseJson(await readWhole(Buffer.from(contents))));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.code === 'unrecognized_keys') throw badOptions(`There is no option "${issue.keys[0]}".`, issue.keys[0]);
  if (issue.path.length === 0) throw badOptions('The options are not a JSON object.');
  const field = String(issue.path[0]);
  throw badOptions(`The option "${field}" ${issue.message}.`, field);
}

async function readWhole(bytes: Buffer): Promise<string> {
  const lines = await collect((await openLines([bytes])).lines);
  return lines.map(({ text }) => text).join('\n');
}

function parseJson(json: string): unknown {
  try {
    return json.trim() === '' ? {} : JSON.parse(json);
  } catch (error) {
    throw badOptions(`The options are not valid JSON: ${(error as Error).message}.`);
  }
}

function badOptions(problem: string, field = 'options'): KhichdiError {
  const remedy = `Write an object such as {"column": "text"}, from ${Object.keys(fileOptions.shape).join(', ')}.`;
  return new KhichdiError('BAD_OPTIONS', { problem, remedy, field });
}

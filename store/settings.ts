import * as z from 'zod';
import { KhichdiError } from '../models/errors.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The address of a service. Keys and names travel to it, so plain http is for this machine only. */
export const endpoint = z
  .string()
  .refine(
    (address) =>
      /^(https:\/\/|http:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$))[^?#@]*$/.test(address) &&
      URL.canParse(address),
    'must be an https address (or http on localhost) with no query or password',
  );

/** `KHICHDI_CACHE_FOLDER` for the option `cacheFolder`. */
export function variableName(option: string): string {
  return `KHICHDI_${option.replaceAll(/[A-Z]/g, '_$&').toUpperCase()}`;
}

function parse<Schema extends z.ZodObject>(
  schema: Schema,
  values: object,
  nameOf: (option: string) => string,
): z.output<Schema> {
  const result = schema.safeParse(values);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const field = nameOf(String(path[0]));
  // The value is left out, as it may be a key pasted in the wrong place.
  throw new KhichdiError('BAD_SETTING', {
    problem: `${field} ${message}.`,
    remedy: 'Correct it, or leave it unset.',
    field,
  });
}

/** Checks the settings among a factory's options, and fills in the defaults. */
export function checkSettings<Schema extends z.ZodObject>(schema: Schema, options: object): z.output<Schema> {
  return parse(schema, options, (option) => option);
}

/** Reads each setting of a schema from its variable. An empty variable counts as unset. */
export function readSettings<Schema extends z.ZodObject>(schema: Schema, environment: Environment): z.output<Schema> {
  const values = Object.keys(schema.shape).map((option) => [
    option,
    environment[variableName(option)]?.trim() || undefined,
  ]);
  return parse(schema, Object.fromEntries(values), variableName);
}

export const storeSettings = z.object({
  /** The DynamoDB table. Without one, the store is a folder. */
  table: z
    .string()
    .regex(/^[\w.:/-]{3,1024}$/, 'must be the name of a DynamoDB table')
    .optional(),
  /** In place of the AWS region's own endpoint. */
  dynamodbUrl: endpoint.optional(),
  /** In place of `khichdi` in the user's cache directory. */
  cacheFolder: z.string('must be a path').min(1, 'must be a path').optional(),
});

export type StoreSettings = z.input<typeof storeSettings>;

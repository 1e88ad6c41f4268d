import * as z from 'zod/mini';
import { VIAS } from '../../lookup/vias.ts';
import { KhichdiError } from '../../models/errors.ts';
import type { JobName } from '../../models/jobs.ts';
import { quoted } from './errors.ts';
import { LIMITS } from './limits.ts';

/** An optional field. `expected` completes the sentence "… must be" in its error. */
function field<Schema extends z.ZodMiniType>(
  schema: Schema,
  expected: string,
  meta: z.core.GlobalMeta,
): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.meta({ ...meta, expected }));
}

const flag = (description: string): z.ZodMiniOptional<z.ZodMiniBoolean> =>
  field(z.boolean(), 'true or false', { description });

// Each text is checked when its turn comes, so that a bad one fails alone.
const message = z.unknown().check(z.meta({ type: 'string', maxLength: LIMITS.characters }));
const languageCode = z.string().check(z.maxLength(20));

const input = {
  text: field(message, 'a string', { description: 'One message. Give this or `texts`.' }),
  texts: field(z.array(message), 'an array of strings', {
    description: `Several messages, of up to ${LIMITS.characters} characters in all.`,
    maxItems: LIMITS.texts,
  }),
};

const language = field(languageCode, 'a language code such as "hi"', {
  description: 'The language of the text. Without it, the tagger decides word by word.',
});

export const REQUESTS = {
  annotate: z.strictObject({
    ...input,
    languages: field(z.array(languageCode).check(z.maxLength(100)), 'an array of language codes such as ["hi"]', {
      description: 'The only languages that words may be given. English is always a candidate.',
    }),
    pretokenized: flag('Split on white space only.'),
    link: flag(`Look the names up on Wikipedia: at most ${LIMITS.linkedNames} a request. Only the names are sent.`),
  }),
  transliterate: z.strictObject({ ...input, language, all: flag('Convert English words and all names too.') }),
  translate: z.strictObject({
    ...input,
    language,
    via: field(z.enum(VIAS), VIAS.map(quoted).join(' or '), {
      description: `Send the text to this service: at most ${LIMITS.viaTexts} texts and ${LIMITS.viaCharacters} characters.`,
    }),
  }),
  classify: z.strictObject(input),
} satisfies Record<JobName, unknown>;

export type JobRequest<Job extends JobName> = z.infer<(typeof REQUESTS)[Job]>;

export type Fields = Record<string, unknown>;

export function parseRequest<Job extends JobName>(job: Job, fields: Fields): JobRequest<Job> {
  const { shape } = REQUESTS[job] as z.ZodMiniObject;
  const { data, error } = REQUESTS[job].safeParse(fields);
  if (error === undefined) return data as JobRequest<Job>;
  const [issue] = error.issues;
  if (issue.code === 'unrecognized_keys') {
    throw new KhichdiError('UNKNOWN_FIELD', {
      problem: `/v1/${job} has no field ${quoted(issue.keys[0])}.`,
      remedy: `Its fields are ${Object.keys(shape).join(', ')}.`,
      field: issue.keys[0].slice(0, 40),
    });
  }
  const name = String(issue.path[0]);
  throw new KhichdiError('INVALID_FIELD', {
    problem: `${name} is ${quoted(fields[name])}.`,
    remedy: `It must be ${String(z.globalRegistry.get(shape[name])?.expected)}.`,
    field: name,
  });
}

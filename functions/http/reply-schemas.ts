import * as z from 'zod/mini';
import { VIAS } from '../../lookup/vias.ts';
import { type Annotation, ENTITY_TYPES } from '../../models/annotation.ts';
import type { Classification } from '../../models/questions/classifier.ts';
import type { Translation } from '../../models/translation/glosser.ts';
import type { Transliteration } from '../../models/transliteration/transliterator.ts';
import type { Health } from './app.ts';
import { ERROR_STATUSES, type ErrorReply } from './errors.ts';

const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

const shares = z.record(z.string(), z.number());

const span = {
  text: z.string(),
  start: described(z.int(), 'Index into the input, in UTF-16 units.'),
  end: z.int(),
};

const link = z.object({
  title: z.string(),
  url: z.string(),
  description: z.string(),
  wikidataId: z.nullable(z.string()),
  score: z.number(),
});

const annotation = z.object({
  text: z.string(),
  language: described(z.nullable(z.string()), 'The language that carries the grammar; O for an unknown one.'),
  languages: described(shares, 'Shares of the words other than names and X.'),
  mixingIndex: described(z.number(), '100 × (1 − the largest share).'),
  tokens: z.array(
    z.object({
      ...span,
      label: described(z.string(), 'A language code, X, O, NE_P and its kin, or MIX_en-ta and its kin.'),
      confidence: z.number(),
    }),
  ),
  entities: z.array(
    z.object({
      ...span,
      type: z.enum(ENTITY_TYPES),
      confidence: z.number(),
      stem: described(z.optional(z.string()), 'The name without its ending, where it has one.'),
      link: z.optional(link),
      linkStatus: z.optional(z.enum(['linked', 'no-article', 'unavailable'])),
      linkError: described(z.optional(z.string()), 'Why the name could not be looked up.'),
    }),
  ),
}) satisfies z.ZodMiniType<Annotation>;

const transliteration = z.object({
  text: described(z.string(), 'The input in its own script.'),
  language: z.nullable(z.string()),
  words: z.array(z.object({ ...span, native: z.string(), alternatives: z.array(z.string()) })),
}) satisfies z.ZodMiniType<Transliteration>;

const translation = z.object({
  text: described(z.string(), 'The English.'),
  method: z.enum(['gloss', ...VIAS]),
  words: z.array(z.object({ ...span, english: z.nullable(z.string()) })),
  fallbackReason: described(z.optional(z.string()), 'Why the gloss came back, where `via` failed.'),
}) satisfies z.ZodMiniType<Translation>;

const classification = z.object({
  type: described(z.string(), 'PER, LOC, ORG, TEMP, NUM, DIST, MNY, OBJ or MISC, unless the weights have own classes.'),
  confidence: z.number(),
  scores: shares,
  isQuestion: z.boolean(),
}) satisfies z.ZodMiniType<Classification>;

const health = z.object({
  status: z.literal('ok'),
  models: described(z.record(z.string(), z.string()), 'The checksum of each model.'),
  keyRequired: z.boolean(),
  via: described(z.array(z.enum(VIAS)), 'The translation services that are set up.'),
  limits: shares,
}) satisfies z.ZodMiniType<Health>;

const error = z.object({
  error: z.object({
    code: z.enum(Object.keys(ERROR_STATUSES)),
    message: z.string(),
    field: described(z.nullable(z.string()), 'The field or header at fault.'),
  }),
}) satisfies z.ZodMiniType<ErrorReply>;

/** By the names that the OpenAPI document gives them. */
export const REPLIES = {
  Annotation: annotation,
  Transliteration: transliteration,
  Translation: translation,
  Classification: classification,
  Health: health,
  Error: error,
};

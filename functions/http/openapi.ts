import * as z from 'zod/mini';
import { JOBS, type JobName } from '../../models/jobs.ts';
import manifest from '../../package.json' with { type: 'json' };
import { ERROR_STATUSES } from './errors.ts';
import { REPLIES } from './reply-schemas.ts';
import { REQUESTS } from './schemas.ts';

type ReplyName = keyof typeof REPLIES;

const OPERATIONS: Readonly<Record<JobName, { summary: string; example: string; reply: ReplyName }>> = {
  annotate: {
    summary: "Label each word's language and find the names",
    example: 'kal Delhi me Modi ka speech tha',
    reply: 'Annotation',
  },
  transliterate: {
    summary: 'Write romanized words in their own script',
    example: 'mujhe kal Jaipur ki ticket chahiye',
    reply: 'Transliteration',
  },
  translate: {
    summary: 'Give the meaning in English',
    example: 'Hazarduari te koto dorja ache?',
    reply: 'Translation',
  },
  classify: {
    summary: 'Tell what kind of answer a question wants',
    example: 'last volvo bus kokhon chare?',
    reply: 'Classification',
  },
};

function jsonSchema(schema: z.ZodMiniType): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    override: ({ jsonSchema: part }) => delete part.expected,
  });
  return rest;
}

const reference = (name: ReplyName): object => ({ $ref: `#/components/schemas/${name}` });

const json = (description: string, schema: object): object => ({
  description,
  content: { 'application/json': { schema } },
});

function errorResponses(): Record<number, object> {
  const codes = Object.keys(ERROR_STATUSES);
  return Object.fromEntries(
    Object.values(ERROR_STATUSES).map((status) => [
      status,
      json(codes.filter((code) => ERROR_STATUSES[code] === status).join(', '), reference('Error')),
    ]),
  );
}

function operation(job: JobName): object {
  const { summary, example, reply } = OPERATIONS[job];
  const request = jsonSchema(REQUESTS[job]);
  const { text: _text, texts: _texts, ...options } = request.properties ?? {};
  const batch = {
    type: 'object',
    required: ['results'],
    properties: { results: { type: 'array', items: { oneOf: [reference(reply), reference('Error')] } } },
  };
  return {
    operationId: job,
    summary,
    parameters: Object.entries(options).map(([name, schema]) => ({ name, in: 'query', schema })),
    requestBody: {
      required: true,
      content: {
        'application/json': { schema: request, example: { text: example } },
        'text/plain': { schema: { type: 'string' }, example },
      },
    },
    responses: {
      200: json('The result of `text`, or `results` in the order of `texts`', { oneOf: [reference(reply), batch] }),
      ...errorResponses(),
    },
  };
}

/** The API in OpenAPI 3.1, from the schemas that check its requests. */
export function openApiDocument(keyRequired: boolean): object {
  const health = {
    operationId: 'health',
    summary: 'Model versions, limits and what is set up',
    security: [],
    responses: { 200: json('The server is up', reference('Health')) },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Khichdi', version: manifest.version, description: manifest.description },
    security: keyRequired ? [{ bearer: [] }, { header: [] }] : [],
    paths: {
      ...Object.fromEntries(JOBS.map((job) => [`/v1/${job}`, { post: operation(job) }])),
      '/health': { get: health },
    },
    components: {
      schemas: Object.fromEntries(Object.entries(REPLIES).map(([name, schema]) => [name, jsonSchema(schema)])),
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        header: { type: 'apiKey', in: 'header', name: 'X-Api-Key' },
      },
    },
  };
}

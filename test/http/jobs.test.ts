import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { LIMITS } from '../../functions/http/limits.ts';
import { REPLIES } from '../../functions/http/reply-schemas.ts';
import { KhichdiError } from '../../models/index.ts';
import { JOBS } from '../../models/jobs.ts';
import { analyzer, refusal, testApp } from './app.ts';

const { post, send } = testApp();
const TEXT = 'kal Delhi me Modi ka speech kab tha? 🙏 नमस्ते';
const SCHEMAS = {
  annotate: REPLIES.Annotation,
  transliterate: REPLIES.Transliteration,
  translate: REPLIES.Translation,
  classify: REPLIES.Classification,
};

describe.each(JOBS)('/v1/%s', (job) => {
  test("answers with the library's result, all of which OpenAPI describes", async () => {
    const { status, json } = await post(`/v1/${job}`, { text: TEXT });
    expect(status).toBe(200);
    expect(json).toEqual(analyzer[job](TEXT));
    expect(z.parse(SCHEMAS[job], json)).toEqual(json);
  });

  test('fails a bad text alone, in its place', async () => {
    const texts = [TEXT, 42, 'a'.repeat(LIMITS.characters + 1), null, ''];
    const { status, json } = await post(`/v1/${job}`, { texts });
    expect(status).toBe(200);
    expect(json.results).toEqual([
      analyzer[job](TEXT),
      { error: { code: 'TEXT_NOT_STRING', field: 'texts[1]', message: expect.stringContaining('number') } },
      { error: { code: 'TEXT_TOO_LONG', field: 'texts[2]', message: expect.stringContaining('50001') } },
      { error: { code: 'TEXT_NOT_STRING', field: 'texts[3]', message: expect.stringContaining('null') } },
      analyzer[job](''),
    ]);
  });
});

test.each([
  ['annotate', { languages: ['ta'], pretokenized: true }, '?languages=ta&pretokenized'],
  ['transliterate', { language: 'bn', all: true }, '?language=bn&all=true'],
  ['translate', { language: 'ta' }, '?language=ta'],
] as const)('%s takes its options from the body or the query', async (job, options, query) => {
  const expected = analyzer[job](TEXT, options as never);
  expect(expected).not.toEqual(analyzer[job](TEXT));
  expect((await post(`/v1/${job}`, { text: TEXT, ...options })).json).toEqual(expected);
  expect((await send(`/v1/${job}${query}`, { method: 'POST', body: TEXT })).json).toEqual(expected);
});

test('an empty batch has no results, and a null option is unset', async () => {
  expect((await post('/v1/translate', { texts: [], text: null, via: null })).json).toEqual({ results: [] });
});

test.each([
  ['annotate', {}, 400, 'TEXT_MISSING', 'text'],
  ['annotate', { text: 5 }, 400, 'TEXT_NOT_STRING', 'text'],
  ['annotate', { text: 'a', texts: ['b'] }, 400, 'INVALID_FIELD', 'texts'],
  ['annotate', { texts: 'a' }, 400, 'INVALID_FIELD', 'texts'],
  ['annotate', { text: 'a', link: 'yes' }, 400, 'INVALID_FIELD', 'link'],
  ['annotate', { text: 'a', languages: [3] }, 400, 'INVALID_FIELD', 'languages'],
  ['annotate', { texts: ['a'], languages: ['fr'] }, 400, 'UNKNOWN_LANGUAGE', 'languages'],
  ['annotate', { text: 'a', langauges: ['hi'] }, 400, 'UNKNOWN_FIELD', 'langauges'],
  ['annotate', ['a'], 400, 'INVALID_BODY', 'body'],
  ['transliterate', { text: 'a', language: 'xx' }, 400, 'UNKNOWN_LANGUAGE', 'language'],
  ['translate', { text: 'a', via: 'bing' }, 400, 'INVALID_FIELD', 'via'],
  ['translate', { text: 'a', via: 'amazon' }, 400, 'SERVICE_NOT_SET_UP', 'via'],
  ['classify', { text: 'a', link: true }, 400, 'UNKNOWN_FIELD', 'link'],
  ['nothing', { text: 'a' }, 404, 'NOT_FOUND', null],
])('%s refuses %j', async (job, fields, status, code, field) => {
  expect(await post(`/v1/${job}`, fields)).toMatchObject(refusal(status, code, field));
});

test('a wrong method is told the right one', async () => {
  const reply = await send('/v1/annotate');
  expect(reply).toMatchObject(refusal(405, 'METHOD_NOT_ALLOWED', null));
  expect(reply.headers.get('allow')).toBe('POST');
});

test('no JSON makes the server fail', async () => {
  const name = fc.constantFrom('text', 'texts', 'languages', 'language', 'all', 'pretokenized', '__proto__');
  const fields = fc.oneof(fc.jsonValue(), fc.dictionary(name, fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }))));
  const property = fc.asyncProperty(fc.constantFrom(...JOBS), fields, async (job, body) => {
    const { status, json } = await post(`/v1/${job}`, body);
    expect([200, 400]).toContain(status);
    if (status === 400) z.parse(REPLIES.Error, json);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the server's own fault is reported, and its detail kept from the caller", async () => {
  const damaged = new KhichdiError('WEIGHTS_DAMAGED', { problem: '/srv/own/words.bin is cut short.', remedy: '' });
  const annotate = () => {
    throw damaged;
  };
  const broken = testApp({ analyzer: { ...analyzer, annotate } });
  const reply = await broken.post('/v1/annotate', { texts: ['a'] });
  expect(reply).toMatchObject(refusal(500, 'INTERNAL_ERROR', null));
  expect(reply.body).not.toContain('/srv');
  expect(broken.reports).toMatchObject([{ facts: { requestId: reply.headers.get('x-request-id') }, fault: damaged }]);
});

test('/health gives the versions of the models, and the limits', async () => {
  const { json } = await send('/health');
  expect(json).toEqual({ status: 'ok', models: analyzer.versions(), keyRequired: false, via: [], limits: LIMITS });
  expect(json.models.words).toMatch(/^[\da-f]{8}$/);
});

test.each(JOBS)("/openapi.json has %s's fields, and an example that works", async (job) => {
  const { json: document } = await send('/openapi.json');
  const { schema, example } = document.paths[`/v1/${job}`].post.requestBody.content['application/json'];
  expect(schema.properties.texts).toMatchObject({ type: 'array', items: { type: 'string' }, maxItems: LIMITS.texts });
  const refused = await post(`/v1/${job}`, { unknown: 1 });
  expect(refused.json.error.message).toContain(`Its fields are ${Object.keys(schema.properties).join(', ')}.`);
  expect((await post(`/v1/${job}`, example)).status).toBe(200);
});

test('every reference in /openapi.json resolves', async () => {
  const { body, json } = await send('/openapi.json');
  const named = new Set(body.match(/(?<="\$ref":"#\/components\/schemas\/)\w+/g));
  expect(named).toEqual(new Set(Object.keys(json.components.schemas)));
});

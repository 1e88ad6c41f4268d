import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { LIMITS } from '../../functions/http/limits.ts';
import { REPLIES } from '../../functions/http/reply-schemas.ts';
import { startFakeTranslation } from '../support/fake-translation.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import { refusal, testApp } from './app.ts';

const wikipedia = await startFakeWikipedia();
const translation = await startFakeTranslation();
afterAll(() => Promise.all([wikipedia.close(), translation.close()]));

let { post, send } = testApp();
beforeEach(() => {
  for (const service of [wikipedia, translation]) Object.assign(service, { requests: [], fault: undefined });
  ({ post, send } = testApp({}, { ...wikipedia.env, ...translation.env }));
});

const TEXT = 'kal main Mumbai ja raha hoon';

test('no service is called unless the request asks', async () => {
  await post('/v1/annotate', { text: TEXT, link: false });
  await post('/v1/translate', { text: TEXT });
  expect((await send('/health')).json.via).toEqual(['google', 'amazon']);
  expect([...wikipedia.requests, ...translation.requests]).toEqual([]);
});

describe('link', () => {
  test('links the names of each good text, in its place', async () => {
    const { json } = await post('/v1/annotate', { texts: [7, TEXT, 'kya haal hai'], link: true });
    expect(json.results).toMatchObject([
      { error: { field: 'texts[0]' } },
      { entities: [{ text: 'Mumbai', linkStatus: 'linked', link: { title: 'Mumbai' } }] },
      { text: 'kya haal hai', entities: [] },
    ]);
    expect(REPLIES.Annotation.parse(json.results[1])).toEqual(json.results[1]);
  });

  test('gives the offline result when Wikipedia fails', async () => {
    wikipedia.fault = 'apiError';
    const reply = await post('/v1/annotate', { text: TEXT, link: true });
    expect(reply).toMatchObject({ status: 200, json: { entities: [{ text: 'Mumbai', linkStatus: 'unavailable' }] } });
  });

  test('refuses too many names before any look-up', async () => {
    const texts = Array(LIMITS.linkedNames).fill(TEXT);
    const reply = await post('/v1/annotate', { texts: [...texts, TEXT], link: true });
    expect(reply).toMatchObject(refusal(413, 'TOO_MANY_LOOKUPS', 'link'));
    expect(wikipedia.requests).toEqual([]);
    expect((await post('/v1/annotate', { texts, link: true })).status).toBe(200);
  });
});

describe.each(['google', 'amazon'])('via %s', (via) => {
  test('translates each good text, in its place', async () => {
    const { json } = await post('/v1/translate', { texts: [null, TEXT], via });
    expect(json.results).toMatchObject([
      { error: { field: 'texts[0]' } },
      { method: via, text: expect.stringMatching(/^English of/) },
    ]);
    expect(translation.requests).toMatchObject([{ via }]);
  });

  test('gives the gloss and the reason when the service refuses', async () => {
    translation.fault = 'refused';
    const { json } = await post('/v1/translate', { text: TEXT, via });
    expect(json).toMatchObject({ method: 'gloss', fallbackReason: expect.any(String) });
    expect(REPLIES.Translation.parse(json)).toEqual(json);
  });

  test.each([{ texts: Array(LIMITS.viaTexts + 1).fill(TEXT) }, { text: 'a'.repeat(LIMITS.viaCharacters + 1) }])(
    'refuses too much before any call (%#)',
    async (input) => {
      expect(await post('/v1/translate', { ...input, via })).toMatchObject(refusal(413, 'TOO_MANY_LOOKUPS', 'via'));
      expect(translation.requests).toEqual([]);
    },
  );
});

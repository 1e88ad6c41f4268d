import { describe, expect, test, vi } from 'vitest';
import { LIMITS, MAX_REPLY_BYTES } from '../../functions/http/limits.ts';
import { JOBS } from '../../models/jobs.ts';
import { analyzer, refusal, testApp } from './app.ts';

const filled = (unit: string, length: number) => unit.repeat(Math.ceil(length / unit.length)).slice(0, length);

test.each([
  [{ text: filled('a', LIMITS.characters + 1) }, 'TEXT_TOO_LONG', 'text'],
  [{ texts: Array(LIMITS.texts + 1).fill('a') }, 'BATCH_TOO_LARGE', 'texts'],
  [{ texts: [filled('a', LIMITS.characters), 'a'] }, 'BATCH_TOO_LARGE', 'texts'],
  [{ text: filled('a', LIMITS.bodyBytes) }, 'BODY_TOO_LARGE', 'body'],
])('refuses what is past a limit before any work (%#)', async (fields, code, field) => {
  const annotate = vi.fn(analyzer.annotate);
  const { post } = testApp({ analyzer: { ...analyzer, annotate } });
  expect(await post('/v1/annotate', fields)).toMatchObject(refusal(413, code, field));
  expect(annotate).not.toHaveBeenCalled();
});

describe.each(JOBS)('the largest replies of %s fit in Lambda', (job) => {
  const { post } = testApp();
  const options = job === 'transliterate' ? { all: true, language: 'ml' } : {};

  // A token for each character, the longest escapes, a name for each letter, and words with many long spellings.
  test.each(['\u0001\u0002', '"\\', 'a"', 'A\u0001', 'Q,', 'aक', '\ud800a', 'x ', 'xqz ', 'xqzjxqzjxqzjxqzj '])(
    '%j over and over',
    async (unit) => {
      const batch = Array(LIMITS.texts).fill(filled(unit, LIMITS.characters / LIMITS.texts));
      for (const input of [{ text: filled(unit, LIMITS.characters) }, { texts: batch }]) {
        const { status, body } = await post(`/v1/${job}`, { ...input, ...options });
        expect(status).toBe(200);
        expect(Buffer.byteLength(JSON.stringify(body))).toBeLessThan(MAX_REPLY_BYTES);
      }
    },
  );
});

test("a reply that an operator's own model makes too large is refused in our own words", async () => {
  const scores = Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`intent-${index}`, 0.0025]));
  const classify = () => ({ type: 'intent-0', confidence: 0.0025, scores, isQuestion: true });
  const { post } = testApp({ analyzer: { ...analyzer, classify } });
  const reply = await post('/v1/classify', { texts: Array(LIMITS.texts).fill('a') });
  expect(reply).toMatchObject(refusal(413, 'REPLY_TOO_LARGE', 'texts'));
});

import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createTranslator, type LookupEvent, type TranslatorOptions, VIAS } from '../../lookup/index.ts';
import { splitText } from '../../lookup/translation/service.ts';
import { createAnalyzer } from '../../models/index.ts';
import { startFakeTranslation, type TranslationFault } from '../support/fake-translation.ts';

const analyzer = createAnalyzer();
const HINDI = 'mujhe kal Jaipur ki ticket chahiye';

async function setUp(options: TranslatorOptions, english?: (text: string) => string) {
  const service = await startFakeTranslation(english);
  onTestFinished(service.close);
  const events: LookupEvent[] = [];
  const onEvent = (event: LookupEvent) => events.push(event);
  const { translate } = createTranslator({
    ...service.settings,
    analyzer,
    translateDeadlineMs: 30_000,
    onEvent,
    ...options,
  });
  return { service, events, translate };
}

describe.each(VIAS)('%s', (via) => {
  test('gets the native script and its language, and its English comes back with the gloss of each word', async () => {
    const { service, translate } = await setUp({ via }, () => 'It costs $& more');
    expect(await translate(HINDI)).toEqual({
      text: 'It costs $& more',
      method: via,
      words: analyzer.translate(HINDI).words,
    });
    expect(service.requests).toEqual([
      { via, text: expect.stringMatching(/^मुझे कल .* ticket/), source: 'hi', target: 'en' },
    ]);
  });

  test('is told the language that the caller gives', async () => {
    const { service, translate } = await setUp({ via });
    await translate('kay zala', { language: 'mr' });
    expect(service.requests[0].source).toBe('mr');
  });

  test('gets a long text in pieces within its limit, and the answers are joined in order', async () => {
    const { service, translate } = await setUp({ via }, (text) => text);
    const text = Array.from({ length: 500 }, (_, at) => `मुझे ${at} चाहिए।`).join('\n');
    expect(await translate(text)).toMatchObject({ text, method: via });
    expect(service.requests.length).toBeGreaterThan(1);
  });

  test('is not asked where there is nothing to translate', async () => {
    const { service, translate } = await setUp({ via });
    for (const text of ['', ' ', '123 :)', 'where is the station'])
      expect(await translate(text)).toEqual(analyzer.translate(text));
    expect(service.requests).toEqual([]);
  });

  test.each<TranslationFault>(['silent', 'stalled', 'reset', 'down', 'html', 'empty', 'refused'])(
    '%s: the gloss comes back and says why, without the key',
    async (fault) => {
      const { service, events, translate } = await setUp({ via, translateDeadlineMs: 700 });
      service.fault = fault;
      const result = await translate(HINDI);
      expect(result).toEqual({
        ...analyzer.translate(HINDI),
        fallbackReason: expect.stringMatching(/^\w+ Translate /),
      });
      expect(events.at(-1)).toEqual({ type: 'failure', service: via, reason: result.fallbackReason });
      expect(result.fallbackReason).not.toContain(service.settings.googleKey);
    },
  );
});

test('with no key, the gloss names the setting', async () => {
  const { service, translate } = await setUp({ googleKey: undefined });
  expect((await translate(HINDI)).fallbackReason).toContain('KHICHDI_GOOGLE_KEY');
  expect(service.requests).toEqual([]);
});

test('bad input is an error, not a fallback', async () => {
  const { translate } = await setUp({});
  await expect(translate(7 as never)).rejects.toMatchObject({ code: 'TEXT_NOT_STRING' });
  await expect(translate(HINDI, { language: 'xx' })).rejects.toMatchObject({ code: 'UNKNOWN_LANGUAGE' });
  expect(() => createTranslator({ via: 'babel' as never })).toThrow(/google, amazon/);
});

test('pieces add up to the text, fit, and split no character', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('क', '😀', ' ', '।', '\n', 'a'), maxLength: 200 }),
      fc.integer({ min: 4, max: 40 }),
      (text, most) => {
        const pieces = splitText(text, most);
        expect(pieces.join('')).toBe(text);
        expect(pieces.filter((piece) => piece.length > most || /\p{Cs}/u.test(piece))).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});

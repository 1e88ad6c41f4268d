import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAnalyzer, MAX_TEXT_LENGTH } from '../../models/index.ts';

const { annotate } = createAnalyzer();
const labels = (text: string, options = {}) =>
  annotate(text, options)
    .tokens.map(({ label }) => label)
    .join(' ');

describe('labels', () => {
  test.each([
    ['kal Delhi me Modi ka speech tha', 'hi NE_L hi NE_P hi en hi'],
    ['didi tumhara parcel aa gaya', 'hi hi en hi hi'],
    ['hello kaise ho aap', 'en hi hi hi'],
    ['nanna laptop ivattu on aagtilla', 'kn en kn en kn'],
    ['meeting cancel ayindi repu kaluddam', 'en en te te te'],
    ['office ki vellali ippudu', 'en te te te'],
    ['mjhe nhi pta wo kb aayga', 'hi hi hi hi hi hi'],
    ['मेरा recharge abhi tak नहीं hua', 'hi en hi hi hi hi'],
    ['🙏 नमस्ते Pune se hoon', 'X hi NE_L hi hi'],
    ['𝐤𝐚𝐢𝐬𝐞 𝐡𝐨 𝐚𝐚𝐩', 'hi hi hi'],
    ['lol that was so funny @ravi #mood', 'X en en en en X X'],
    ['qwrtp zxkv mnbbv', 'O O O'],
    ['nos vemos el lunes', 'O O O O'],
    ['ਸਤ ਸ੍ਰੀ ਅਕਾਲ', 'O O O'],
    ['hi', 'en'],
  ])('%s', (text, expected) => {
    expect(labels(text)).toBe(expected);
  });

  test.each([
    ['naan officela irukken', 'ta MIX_en-ta ta'],
    ['busta miss hoye gelo', 'MIX_en-bn en bn bn'],
    ['mujhe purani filmein pasand hain', 'hi hi MIX_en-hi hi hi'],
    ['he sells sabzis near the gate', 'en en MIX_hi-en en en en'],
    ['mera officeमें kaam hai', 'hi MIX_en-hi hi hi'],
  ])('a root and an ending: %s', (text, expected) => {
    expect(labels(text)).toBe(expected);
  });

  test('follow a change of Indian language within a message', () => {
    expect(labels('main ghar ja raha hoon, tumi kothay jachho')).toBe('hi hi hi hi hi X bn bn bn');
  });

  test('are the same in capitals as in lower case', () => {
    const text = 'rahul ko bolo ki parcel pune bhej de';
    expect(labels(text.toUpperCase())).toBe(labels(text));
  });
});

describe('the language of a message', () => {
  test.each([
    ['meeting cancel ayindi repu kaluddam', 'te'],
    ['laptop battery backup problem hai', 'hi'],
    ['Has Ananya paid the hostel fee?', 'en'],
    ['that was so funny yaar', 'en'],
    ['kale savare vahela aavje', 'gu'],
    ['enikku nalla vishappundu', 'ml'],
    ['mala udya lavkar uthaycha aahe', 'mr'],
    ['मैं अभी घर जा रहा हूँ', 'hi'],
    ['मी आता घरी जात आहे', 'mr'],
    ['আমি এখন বাড়ি যাচ্ছি', 'bn'],
    ['હું ઘરે જાઉં છું', 'gu'],
    ['ನಾನು ಮನೆಗೆ ಹೋಗ್ತೀನಿ', 'kn'],
    ['ഞാൻ വീട്ടിൽ പോകുന്നു', 'ml'],
    ['நான் வீட்டுக்கு போறேன்', 'ta'],
    ['నేను ఇంటికి వెళ్తున్నాను', 'te'],
    ['nos vemos el lunes', 'O'],
    ['98765 :)', null],
    ['https://example.com/a', null],
    ['', null],
  ])('%s is %s', (text, language) => {
    expect(annotate(text).language).toBe(language);
  });

  test('shares leave out names and X', () => {
    expect(annotate('kal Delhi me Modi ka speech tha!')).toMatchObject({
      languages: { hi: 0.8, en: 0.2 },
      mixingIndex: 20,
    });
  });
});

describe('options', () => {
  test('`languages` narrows the candidates, and keeps English', () => {
    expect(labels('tumhara parcel aa gaya', { languages: ['mr'] })).toBe('mr en mr mr');
    expect(labels('kuch nahi', { languages: ['en'] })).not.toMatch(/hi/);
  });

  test('a script that no candidate has is O', () => {
    expect(labels('வணக்கம் dost', { languages: ['hi'] })).toBe('O hi');
  });

  test('`pretokenized` splits on white space only', () => {
    expect(labels('"kaise" ho?? bhai...', { pretokenized: true })).toBe('hi hi hi');
  });
});

describe('bad input', () => {
  test.each([
    [() => annotate('a'.repeat(MAX_TEXT_LENGTH + 1)), 'TEXT_TOO_LONG', 100_001],
    [() => annotate(null as never), 'TEXT_NOT_STRING', 'null'],
    [() => annotate('kya', { languages: ['hindi'] }), 'UNKNOWN_LANGUAGE', 'hindi'],
    [() => annotate('kya', { languages: 'hi' as never }), 'UNKNOWN_LANGUAGE', 'hi'],
  ])('%#: gets a code, the value and a remedy', (call, code, value) => {
    expect(call).toThrow(expect.objectContaining({ code, value, remedy: expect.stringMatching(/\w/) }));
  });

  test.each(['a', '.', 'a.', 'a ', '😀', 'कि', "a'", '1,', '@'])(
    '%j repeated to the limit is annotated whole',
    (unit) => {
      const text = unit.repeat(MAX_TEXT_LENGTH / unit.length);
      const { tokens } = annotate(text);
      expect(tokens.map((token) => token.text).join('')).toBe(text.replaceAll(' ', ''));
      expect(tokens.every(({ confidence }) => confidence > 0)).toBe(true);
    },
  );
});

describe('any text', () => {
  const word = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 5 }),
    fc.constantFrom(...'kal Modi Super Kings & . 3 officela the नहीं Kolkatay BJP'.split(' ')),
  );
  const texts = fc.array(word, { maxLength: 12 }).map((words) => words.join(' '));

  test('gives plain data whose spans and labels agree', () => {
    const holds = fc.property(texts, fc.boolean(), (text, pretokenized) => {
      const annotation = annotate(text, { pretokenized });
      expect(JSON.parse(JSON.stringify(annotation))).toEqual(annotation);
      for (const span of [...annotation.tokens, ...annotation.entities]) {
        expect(span.text).toBe(text.slice(span.start, span.end));
        expect(span.confidence > 0 && span.confidence <= 1).toBe(true);
      }
      for (const { start, end, label } of annotation.tokens) {
        const entity = annotation.entities.find((name) => name.start <= start && end <= name.end);
        const letter = entity && { person: 'P', location: 'L', organization: 'O', other: 'X' }[entity.type];
        expect(label).toMatch(
          entity ? new RegExp(`^NE(_${letter}A?|_[a-z]+)?$`) : /^([a-z]{2}|X|O|MIX_[a-z]{2}-[a-z]{2})$/,
        );
      }
    });
    fc.assert(holds, { seed: 4, numRuns: 500 });
  });

  test('is annotated the same whatever came before, even once the memo has filled', () => {
    const samples = fc.sample(texts, { seed: 5, numRuns: 100 });
    const fresh = createAnalyzer();
    const expected = samples.map((text) => fresh.annotate(text));
    for (let batch = 0; batch < 15; batch++) {
      annotate(Array.from({ length: 10_000 }, (_, index) => `k${(batch * 10_000 + index).toString(36)}`).join(' '));
    }
    expect(
      samples
        .toReversed()
        .map((text) => annotate(text))
        .reverse(),
    ).toEqual(expected);
  });
});

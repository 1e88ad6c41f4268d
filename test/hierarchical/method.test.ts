import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeWords, languageFeatures, nameFeatures } from '../../training/hierarchical/features.ts';
import { trainHierarchical } from '../../training/hierarchical/train.ts';
import { isX } from '../../training/hierarchical/x-rules.ts';
import { createRandom } from '../../training/random.ts';

const trainOn = (...sentences: string[]) =>
  trainHierarchical(
    sentences.map((sentence) => sentence.split(' ').map((pair) => pair.split('/'))),
    { random: createRandom(1), progress: () => {} },
  );

describe('the rules for X', () => {
  test.each(['?!', '42', '10:30', '@ravi', "@ravi's", '#mood', ':-)', ':D', '😀', 'LOL', 'a@b.com', 'http://t.co/a'])(
    'take %s',
    (token) => expect(isX(token)).toBe(true),
  );

  test.each(['kal', 'gr8', 'hai,', '"Delhi"', 'B.J.P.', 'नहीं'])('leave %s', (token) => expect(isX(token)).toBe(false));
});

describe('features', () => {
  test('describe a word without its punctuation and accents', () => {
    expect(describeWords(['they', 'Cafés,', 'run-ning', 'BJP', 'gr8'])).toMatchObject([
      { partOfSpeech: 'PRP', composition: 'AllSmall' },
      { spelling: 'cafes', shape: 'Aaaaa', composition: 'InitCaps' },
      { stem: 'run', partOfSpeech: 'VBG' },
      { shape: 'AAA', composition: 'AllCaps' },
      { shape: 'aa0', composition: 'WordDigit' },
    ]);
  });

  test('for names reach one word each way, and for languages two', () => {
    const sentence = describeWords(['MoDiji19', 'ka', 'speech', 'tha']);
    const [[name], [language]] = [nameFeatures(sentence), languageFeatures(sentence)];
    expect(name).toEqual(
      expect.arrayContaining(['0 compressed=AaAa0', '0 prefix=mod', '0 suffix=19', '1 word=ka', 'position=0']),
    );
    expect(name.join()).not.toContain('speech');
    expect(language).toEqual(expect.arrayContaining(['gram=^m', 'gram=modij', '2 word=speech', 'near gram=eech$']));
    expect(language.join()).not.toContain('tha');
  });
});

describe('the method', () => {
  const label = trainOn(
    'kal/hi Delhi/NE_L jaana/hi hai/hi !/X',
    'aaj/hi Ravi/NE_P aaya/hi hai/hi',
    'mujhe/hi Pune/NE jaana/hi tha/hi',
    'we/en met/en Asha/NE_P this/en morning/en',
    'this/en evening/en we/en are/en walking/en zzz/?',
    'naan/ta officela/MIX_en-ta irukken/ta',
  );

  test('labels X, then names, then languages, in words that it has not seen', () => {
    expect(label(['@ravi', 'kal', 'Jaipur', ',', 'jaana', 'thaa'])).toEqual(['X', 'hi', 'NE', 'X', 'hi', 'hi']);
    expect(label(['we', 'are', 'talking'])).toEqual(['en', 'en', 'en']);
  });

  test('learns MIX labels whole, and never the unknown label', () => {
    expect(label(['naan', 'officela', 'irukken'])).toEqual(['ta', 'MIX_en-ta', 'ta']);
    expect(label(['we', 'are', 'walking', 'zzz'])).not.toContain('?');
  });

  test('gives any tokens one label each, X exactly where the rules say', () => {
    const token = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constantFrom('constructor', '__proto__'));
    fc.assert(
      fc.property(fc.array(token), (tokens) => {
        expect(label(tokens).map((said) => said === 'X')).toEqual(tokens.map(isX));
      }),
      { seed: 1 },
    );
  });

  test('trains on one language and no names', () => {
    expect(trainOn('kal/hi aana/hi')(['Ravi', 'aao'])).toEqual(['hi', 'hi']);
  });

  test('refuses a training set without a language', () => {
    expect(() => trainOn('Ravi/NE !/X hmm/?')).toThrow(expect.objectContaining({ code: 'NO_EXAMPLES' }));
  });
});

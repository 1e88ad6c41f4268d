import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { createLexicon } from '../../models/translation/lexicon.ts';
import { glossLabelled, weights } from './support.ts';

const english = (text: string, labels: string) => glossLabelled(text, labels).text;

describe('a word', () => {
  test.each([
    ['hi', 'kahan', 'कहाँ'],
    ['bn', 'kothay', 'কোথায়'],
    ['gu', 'kyan', 'ક્યાં'],
    ['kn', 'elli', 'ಎಲ್ಲಿ'],
    ['ml', 'evide', 'എവിടെ'],
    ['mr', 'kuthe', 'कुठे'],
    ['ta', 'enge', 'எங்கே'],
    ['te', 'ekkada', 'ఎక్కడ'],
  ])('in %s has one gloss in either script', (language, roman, native) => {
    expect(english(`${roman} ${native} ${native.normalize('NFD')}`, language)).toBe('where where where');
  });

  test.each([
    ['a dictionary word', 'hi', 'bijli', 'electricity'],
    ['capitals', 'hi', 'KYUN', 'why'],
    ['stretched letters', 'hi', 'nahiiiii', 'not'],
    ['styled letters', 'hi', '𝐩𝐚𝐧𝐢', 'water'],
    ['another spelling of the same sounds', 'te', 'chhaalaa', 'very'],
    ['an older Malayalam encoding', 'ml', 'അവന്\u200d', 'he'],
    ['a count joined to it', 'hi', '5saal', '5 year'],
    ['a verb ending', 'bn', 'likhbo', 'will write'],
    ['a negative ending', 'kn', 'nodlilla', 'did not see'],
    ['a case ending', 'ta', 'vandila', 'in vehicle'],
    ['an English root', 'MIX_en-ta', 'officela', 'in office'],
  ])('is glossed through %s', (_, label, word, gloss) => {
    expect(english(word, label)).toBe(gloss);
  });

  test('stays, with null, where it is unknown or in another language', () => {
    const { text, words } = glossLabelled('zxqvw ਪਾਣੀ', 'hi O');
    expect(text).toBe('zxqvw ਪਾਣੀ');
    expect(words.map((word) => word.english)).toEqual([null, null]);
  });

  test('stays where it is English or a name, though a table has it', () => {
    expect(english('the Pani pani', 'en NE_P hi')).toBe('the Pani water');
  });
});

describe('a sentence', () => {
  test('keeps its spacing, punctuation and numbers', () => {
    expect(english('  kitne\tlog,\n12 ?', 'hi hi X')).toBe('  how many\tpeople,\n12 ?');
  });

  test('loses a particle that English lacks, and its space', () => {
    expect(english('Ravi ne dekha', 'NE_P hi')).toBe('Ravi saw');
    expect(english('ne dekha', 'hi')).toBe('saw');
    expect(english('Ravi ke liye', 'NE_P hi')).toBe('Ravi for');
  });

  test('tells yesterday from tomorrow by the verb', () => {
    expect(english('kal ghar gaya', 'hi')).toBe('yesterday home went');
    expect(english('kal ghar jaunga', 'hi')).toBe('tomorrow home will go');
    expect(english('kal aao. wo gaya', 'hi hi X hi')).toBe('tomorrow come. that went');
  });

  test('takes a sense from its place in the clause', () => {
    expect(english('pan hu pan', 'gu')).toBe('but I also');
    expect(english('aa books, aa book', 'gu en X gu en')).toBe('these books, this book');
  });

  test('tells how much from how many by the noun', () => {
    expect(english('koto taka koto dorja', 'bn')).toBe('how much money how many door');
  });
});

describe('the transliterator', () => {
  const lexiconWith = (spellings: () => string[]) => createLexicon(weights.load('translation-hi'), 'hi', spellings);

  test('leads to a dictionary word by its other spellings too', () => {
    expect(lexiconWith(() => ['ङङङ', 'पानी']).gloss('zzqqxxw')).toBe('water');
  });

  test('is not asked for frequent, repeated or overlong words', () => {
    const spellings = vi.fn(() => []);
    const { gloss } = lexiconWith(spellings);
    expect(['kya', 'sarkar', 'zqxw', 'ZQXW', 'ka'.repeat(500)].map(gloss)).toEqual([
      'what',
      'government',
      null,
      null,
      null,
    ]);
    expect(spellings).toHaveBeenCalledTimes(1);
  });
});

test('any word gets null or trimmed plain English', () => {
  const lexicons = INDIAN_LANGUAGES.map((code) => createLexicon(weights.load(`translation-${code}`), code, () => []));
  const words = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.stringMatching(/^([kgtdnpmrls][aeiou]){1,5}$/),
    fc.constant('constructor'),
  );
  fc.assert(
    fc.property(fc.constantFrom(...lexicons), words, (lexicon, word) => {
      expect(lexicon.gloss(word) ?? '').toMatch(/^([A-Za-z'-]+( [A-Za-z'-]+)*)?$/);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

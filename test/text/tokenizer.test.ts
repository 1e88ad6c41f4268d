import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { foldWord } from '../../models/text/fold.ts';
import { tokenize } from '../../models/text/tokenizer.ts';
import { isWord } from '../../models/text/token-kinds.ts';
import { Tokens } from '../../models/text/tokens.ts';

const tokens = new Tokens();

function split(text: string, pretokenized = false) {
  tokenize(text, tokens, pretokenized);
  return Array.from({ length: tokens.count }, (_, index) => text.slice(tokens.start[index], tokens.end[index]));
}

const awkwardText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 2 }),
    fc.constantFrom(
      ...`a B 7 . . ' @ # : - ) / _ www. http:// .com कि ् 👍 🏽 🇮 \u200d \ufe0f \ud83d`.split(' '),
      ' ',
      '\n',
    ),
  ),
  maxLength: 40,
});

describe('tokenize', () => {
  test.each([
    ['hai...kya', 'hai ... kya'],
    ['theek hai.kal milte,bye!!', 'theek hai . kal milte , bye !!'],
    ['dekho https://example.com/a?b=1&c=2, mast', 'dekho https://example.com/a?b=1&c=2 , mast'],
    ['(www.example.org) ya example.in/x', '( www.example.org ) ya example.in/x'],
    ['mail ravi.k+shop@example.co.in.', 'mail ravi.k+shop@example.co.in .'],
    ['ok...ravi@example.com', 'ok ... ravi@example.com'],
    ['.@ravi_k:#मस्त_hai!', '. @ravi_k : #मस्त_hai !'],
    ['wah👨‍👩‍👧👍🏽🇮🇳❤️1️⃣', 'wah 👨‍👩‍👧 👍🏽 🇮🇳 ❤️ 1️⃣'],
    ['haan:) nahi..:-P <3 ^_^', 'haan :) nahi .. :-P <3 ^_^'],
    ['note:Delhi', 'note : Delhi'],
    ['₹1,200.50 at 10:30, 2nd baar 6ilo', '₹ 1,200.50 at 10:30 , 2nd baar 6ilo'],
    ["don't 'quote' Modi’s", "don't ' quote ' Modi’s"],
    ['B.J.P. ne', 'B.J.P. ne'],
    ['क्या हुआ। അവന്‍ வந்தான்', 'क्या हुआ । അവന്‍ வந்தான்'],
  ])('%s', (text, expected) => {
    expect(split(text)).toEqual(expected.split(' '));
  });

  test('loses nothing but white space', () => {
    const lossless = fc.property(awkwardText, (text) => {
      const parts = split(text);
      expect(parts.join('')).toBe(text.replace(/\s/g, ''));
      expect(parts).not.toContain('');
    });
    fc.assert(lossless, { seed: 1, numRuns: 2000 });
  });

  test('never cuts a character in two', () => {
    const whole = fc.property(awkwardText, (text) => {
      expect(split(text).flatMap((part) => Array.from(part))).toEqual(Array.from(text).filter((c) => !/\s/.test(c)));
    });
    fc.assert(whole, { seed: 2, numRuns: 1000 });
  });

  test('splits pretokenized text on white space alone', () => {
    const onSpaces = fc.property(awkwardText, (text) => {
      expect(split(text, true)).toEqual(text.match(/\S+/g) ?? []);
    });
    fc.assert(onSpaces, { seed: 3, numRuns: 1000 });
  });

  test('reads the word inside a pretokenized token', () => {
    split('"vastanu,"', true);
    expect([isWord(tokens.kind[0]), tokens.coreStart[0], tokens.coreEnd[0]]).toEqual([true, 1, 8]);
  });
});

test.each([
  ['𝐊𝐚𝐢𝐬𝐞', 'kaise'],
  ['ｋａｉｓｅ', 'kaise'],
  ['ᴋᴀɪꜱᴇ', 'kaise'],
  ['Māhiti', 'mahiti'],
  ['kai\u200bse', 'kaise'],
  ['नहीं', 'नहीं'],
])('foldWord(%s) is %s', (word, folded) => {
  expect(foldWord(word)).toBe(folded);
});

import { describe, expect, test } from 'vitest';
import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { throughEndings } from '../../models/translation/endings.ts';
import { createLexicon } from '../../models/translation/lexicon.ts';
import { alignWords } from '../../training/translation/alignment.ts';
import { chooseGlosses } from '../../training/translation/dictionaries.ts';
import { learnEndings } from '../../training/translation/endings.ts';
import { recallOf } from '../../training/translation/evaluate.ts';
import { everydayWords, grammarRules } from '../../training/translation/sources.ts';
import { buildGlossWeights } from '../../training/translation/train.ts';
import { weights } from './support.ts';

const counts = (words: string) => new Map(words.split(' ').map((word) => [word, 1000]));

test('the gloss chosen is the one that both dictionaries give, spelt rightly', () => {
  const glosses = chooseGlosses({
    crowd: [
      ['नदी', 'rivver; river'],
      ['पुल', 'brigde'],
    ],
    wiktionary: [
      ['नदी', 'a stream; (geography) a river', 'नदियों|नदियो'],
      ['गयी', 'form of जाना', ''],
    ],
    englishCounts: counts('river stream bridge form of'),
    nativeCounts: counts('नदियों'),
  });
  expect(glosses.get('नदी')).toBe('river');
  expect([...glosses.keys()]).toEqual(['नदी', 'नदियों']);
});

test('an ending is learnt where it keeps the meaning, and not where it negates it', () => {
  const verbs = Object.entries({ bako: 'bake', ceko: 'check', diko: 'dig', foko: 'fold' });
  const glosses = new Map(
    verbs.flatMap(([stem, gloss]) => [
      [stem, gloss],
      [`${stem}ta`, `will ${gloss}`],
      [`${stem}mi`, `will not ${gloss}`],
    ]),
  );
  const find = throughEndings(learnEndings(glosses), (word) => (word === 'guko' ? 'guess' : undefined));
  expect([find('gukota'), find('gukomi')]).toEqual(['guess', undefined]);
});

test('alignment pairs the words that occur together', () => {
  const aligned = alignWords([
    ['lal phool', 'red flower'],
    ['lal bus', 'red bus'],
    ['neela phool', 'blue flower'],
  ]);
  const english = Object.fromEntries([...aligned].map(([word, { english }]) => [word, english]));
  expect(english).toEqual({ lal: 'red', phool: 'flower', neela: 'blue' });
});

test('the everyday vocabulary outranks a dictionary, and its earlier row wins a spelling', () => {
  const trained = buildGlossWeights(
    {
      everyday: [
        { native: 'कम', spellings: ['kam'], gloss: 'less' },
        { native: 'काम', spellings: ['kaam', 'kam'], gloss: 'work' },
      ],
      grammar: { verbStems: [], verbEndings: [], caseEndings: [], senses: [] },
      crowd: [
        ['काम', 'desire'],
        ['भारत', 'india'],
      ],
      wiktionary: [],
      englishCounts: counts('desire india'),
      nativeCounts: counts('काम'),
      spellings: [{ roman: 'bharat', native: 'भारत', weight: 1 }],
      parallel: [],
    },
    'hi',
    new Set(['india']),
  );
  const { gloss } = createLexicon(trained, 'hi', () => []);
  expect(['kam', 'काम', 'bharat', 'kamal'].map(gloss)).toEqual(['less', 'work', 'India', null]);
});

test('recall counts long reference words that the source lacks, by four letters', () => {
  expect(recallOf('kal train aayegi', 'The train arrives tomorrow morning', 'tomorrow train will arrive')).toEqual({
    wanted: 3,
    found: 2,
  });
});

describe.each(INDIAN_LANGUAGES)('the %s vocabulary', (language) => {
  test('is what the shipped tables were trained on', () => {
    const model = weights.load<Parameters<typeof createLexicon>[0]>(`translation-${language}`);
    const { gloss } = createLexicon(model, language, () => []);
    const rows = everydayWords(language).reverse();
    const meant = new Map(rows.flatMap((row) => row.spellings.map((spelling) => [spelling, row.gloss])));
    expect(
      [...meant].filter(([spelling, english]) => gloss(spelling)?.toLowerCase() !== english.toLowerCase()),
    ).toEqual([]);
    expect(model.meta.grammar).toEqual(grammarRules(language));
  });
});

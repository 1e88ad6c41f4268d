import { expect, test } from 'vitest';
import { coarseLabel } from '../../models/labels.ts';
import { parseChat } from '../../training/words/chat.ts';
import { scoreWords } from '../../training/words/measures.ts';
import { typedNames } from '../../training/words/sentence.ts';

const verdicts = (gold: string, said: string) =>
  gold.split(' ').map((label, at) => ({ gold: label, said: said.split(' ')[at], confidence: 1 }));

test('scores match a case worked by arithmetic', () => {
  const sentences = [verdicts('hi hi en ?', 'hi en en hi'), verdicts('NE', 'NE_P')];
  const merged = scoreWords(sentences, coarseLabel);
  expect(merged).toMatchObject({ tokens: 4, tokenAccuracy: 0.75, sentenceAccuracy: 0.5, calibrationError: 0.25 });
  expect(merged.labels[0]).toMatchObject({ label: 'hi', precision: 1, recall: 0.5 });
  expect(merged.weightedF).toBeCloseTo((2 * (2 / 3) + 2 / 3 + 1) / 4);
  expect(merged.meanF).toBeCloseTo((2 / 3 + 2 / 3 + 1) / 3);
  expect(scoreWords(sentences).confusion.get('NE')).toEqual(new Map([['NE_P', 1]]));
});

test('the markup of written chat gives words, languages and names', () => {
  const words = parseChat('{P Anil Rao} {L pune+la} *bus+ne gela, *ok?', 'mr');
  expect(words.map(({ text, teaches }) => `${text}/${teaches ?? ''}`).join(' ')).toBe(
    'Anil/NE Rao/NE punela/ busne/ gela/mr ,/ ok/en ?/',
  );
  expect(typedNames({ source: '', words }).map(({ texts, type }) => [texts.join(' '), type])).toEqual([
    ['Anil Rao', 0],
    ['punela', 1],
  ]);
});

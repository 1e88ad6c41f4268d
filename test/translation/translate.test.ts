import { expect, test } from 'vitest';
import { createAnalyzer } from '../../models/analyzer.ts';
import { khichdi, scratchFolder } from '../support/command.ts';

const { translate } = createAnalyzer();

test('glosses a question and keeps its name', () => {
  const text = 'Hazarduari te koto dorja ache?';
  const translation = translate(text);
  expect(translation).toMatchObject({ method: 'gloss', text: expect.stringMatching(/^Hazarduari .*how many door/) });
  for (const word of translation.words) expect(text.slice(word.start, word.end)).toBe(word.text);
});

test('a question comes out alike whichever of its words are English', () => {
  expect(translate('how many dorja ache').text).toBe(translate('koto dorja ache').text);
});

test('a given language decides a spelling that two languages share', () => {
  expect(translate('naanu nanna mane', { language: 'kn' }).text).toBe('I my house');
  expect(translate('maa nanna illu', { language: 'te' }).text).toBe('our father house');
});

test('refuses a language that it has no tables for', () => {
  expect(() => translate('bonjour', { language: 'fr' })).toThrow(expect.objectContaining({ code: 'UNKNOWN_LANGUAGE' }));
});

test.each(['', ' \n', 'ka'.repeat(500)])('gives back text with nothing to gloss', (text) => {
  expect(translate(text).text).toBe(text);
});

test.each(['train', 'eval'])('khichdi %s translation names the corpus that is missing', async (command) => {
  const output = command === 'train' ? ['--output', scratchFolder()] : [];
  const { status, stderr } = await khichdi([command, 'translation', '--corpora', scratchFolder(), ...output]);
  expect(status).not.toBe(0);
  expect(stderr).toContain('does not exist');
});

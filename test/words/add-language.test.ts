import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';
import { khichdi, scratchFolder } from '../support/command.ts';

// Model-written.
const SENTENCES = fileURLToPath(new URL('punjabi.txt', import.meta.url));

const add = (code: string, output: string) =>
  khichdi(['train', 'words', '--add-language', code, '--sentences', SENTENCES, '--output', output]);

test('the shipped weights and a file of plain sentences are enough to add a tenth language', async () => {
  const folder = scratchFolder();
  expect(await add('pa', folder)).toMatchObject({ status: 0 });
  const shipped = createAnalyzer();
  const extended = createAnalyzer({ weights: folder });
  const labels = (analyzer, text) =>
    analyzer
      .annotate(text)
      .tokens.map(({ label }) => label)
      .join(' ');

  const unseen = 'tuhanu ticket kithe mildi mainu dasso';
  expect(labels(shipped, unseen)).not.toContain('pa');
  expect(labels(extended, unseen)).toBe('pa en pa pa pa pa');
  expect(extended.annotate('ਤੁਹਾਡਾ ਨਾਮ ਕੀ ਹੈ').language).toBe('pa');
  expect(extended.languages()).toEqual([...shipped.languages(), 'pa']);
  for (const text of [
    'mujhe kal Jaipur ki ticket chahiye',
    'nanna laptop ivattu on aagtilla',
    'see you at the station',
  ]) {
    expect(labels(extended, text)).toBe(labels(shipped, text));
  }
  // The other models are still the shipped ones, and leave the new language's words alone.
  expect(extended.transliterate('kya hua').text).toBe(shipped.transliterate('kya hua').text);
  expect(extended.transliterate(unseen).text).toBe(unseen);
});

test.each(['hi', 'Punjabi'])('the code %s is refused', async (code) => {
  expect(await add(code, scratchFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('INVALID_LANGUAGE'),
  });
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saved } from '../files/support.ts';
import { khichdi, scratchFolder } from '../support/command.ts';

test.each([['train'], ['train', 'words'], ['eval']])('%s fails at once without its corpora', async (...command) => {
  const folder = scratchFolder();
  const output = command[0] === 'train' ? ['--output', join(folder, 'weights')] : [];
  expect(await khichdi([...command, '--corpora', join(folder, 'missing'), ...output])).toEqual({
    stdout: '',
    stderr: expect.stringMatching(/^khichdi: There is no folder ".*missing".*\[CORPUS_NOT_FOUND\]\n$/),
    status: 1,
  });
  expect(readdirSync(folder)).toEqual([]);
});

test('refused input leaves no output folder, and one that was there stays', async () => {
  const folder = scratchFolder();
  const unlabelled = saved('words.conll', 'kal\nmilte\n');
  for (const output of [join(folder, 'new', 'weights'), folder]) {
    const { stderr } = await khichdi(['train', 'words', '--train', unlabelled, '--output', output]);
    expect(stderr).toContain('LABEL_MISSING');
    expect(readdirSync(folder)).toEqual([]);
  }
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';
import { khichdi, scratchFolder } from '../support/command.ts';

vi.setConfig({ testTimeout: 60_000 });

const SUPPORT = fileURLToPath(new URL('support.csv', import.meta.url));

function saved(text: string, name = 'examples.tsv') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

async function trained(file: string) {
  const output = scratchFolder();
  return { output, ...(await khichdi(['train', 'questions', '--train', file, '--output', output])) };
}

test('own classes are learnt with no corpora, the same each time, and isQuestion still works', async () => {
  const { output, stdout, status } = await trained(SUPPORT);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Cross-validated accuracy.*\n +[01]\.\d{3} \(\d+ of 24\)/);
  const { classify } = createAnalyzer({ weights: output });
  expect(classify('refund er taka kobe ferot pabo')).toMatchObject({ type: 'refund', isQuestion: true });
  expect(classify('ami password bhule gechi')).toMatchObject({ type: 'account', isQuestion: false });
  expect(Object.keys(classify('').scores)).toEqual(['account', 'delivery', 'refund']);

  const again = await trained(SUPPORT);
  const bytes = (folder: string) => readFileSync(join(folder, 'questions.bin'));
  expect(bytes(again.output).equals(bytes(output))).toBe(true);
  expect((await khichdi(['eval', 'questions', '--weights', output])).stderr).toContain('TEST_FILE_NEEDED');
});

test('one example a class is enough, and letter case does not split a class', async () => {
  const { output } = await trained(
    saved('Refund\ttaka ferot chai\n__proto__\tparcel kothay\nREFUND\ttaka ferot chai\n'),
  );
  const { classify } = createAnalyzer({ weights: output });
  expect(classify('taka ferot chai').type).toBe('Refund');
  expect(classify('parcel kothay').type).toBe('__proto__');
  expect(Object.keys(classify('').scores)).toEqual(['Refund', '__proto__']);
});

test.each([
  ['refund\ttaka ferot chai\n\tparcel kothay\ndelivery\tparcel koi\n', /line 2.*LABEL_MISSING/],
  ['refund\ttaka ferot chai\nrefund\trefund kobe pabo\n', /TOO_FEW_CLASSES/],
  [Array.from({ length: 201 }, (_, id) => `${id}\tparcel kothay\n`).join(''), /201 different labels.*TOO_MANY_CLASSES/],
  ['label\ttext\n', /NO_EXAMPLES/],
])('a bad training file is refused (%#)', async (text, message) => {
  expect(await trained(saved(text))).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test('a test label that the model lacks is named with its line', async () => {
  const file = saved('TEMP\tbus kokhon asbe\nWEATHER\taj brishti hobe ki\n');
  const { status, stderr } = await khichdi(['eval', 'questions', '--test', file]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/line 2.*"WEATHER".*UNKNOWN_LABEL/);
});

test.each([[[]], [['--method', 'gaussian-nb']], [['--method', 'logistic']], [['--method', 'forest']]])(
  'eval questions %j trains on one file and scores another',
  async (method) => {
    const things = ['ticket', 'room', 'taxi', 'bus', 'train', 'boat'];
    const rows = (thing: string) => `MNY\thow much is the ${thing}\nLOC\twhere can we find a ${thing}\n`;
    const files = [
      '--train',
      saved(things.map(rows).join('')),
      '--test',
      saved(`${rows('ferry')}LOC\thow much is the cab`),
    ];
    expect((await khichdi(['eval', 'questions', ...method, ...files])).stdout).toContain('0.667 (2 of 3)');
  },
);

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { khichdi, scratchFolder } from '../support/command.ts';

const SENTENCES = [
  'mujhe/hi kal/hi Delhi/NE_L jaana/hi hai/hi !/X',
  'kya/hi tum/hi Mumbai/NE_L nahi/hi gaye/hi ?/X',
  'we/en are/en meeting/en Rahul/NE_P this/en evening/en',
  'ami/bn tomake/bn khub/bn bhalobashi/bn <3/X',
];
const PAPER = ['eval', 'words', '--method', 'hierarchical'];

const pairs = (sentence: string) => sentence.split(' ').map((pair) => pair.split('/'));

function file(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

const conllText = (sentences: string[]) =>
  sentences.map((sentence) => `${sentence.replaceAll(' ', '\n').replaceAll('/', '\t')}\n`).join('\n');

const conll = (sentences = SENTENCES) => file('words.conll', conllText(sentences));

function firePair(sentences = SENTENCES) {
  return ['input.txt', 'annotation.txt'].map((name, column) => {
    const utterances = sentences.map((sentence, at) => {
      const cells = pairs(sentence).map((pair) => pair[column]);
      return `\t<utterance id="${at + 1}">\n\t\t${cells.join(' ')}\n\t</utterance>\n`;
    });
    return file(name, `<data>\n${utterances.join('')}</data>\n`);
  });
}

async function succeeds(args: string[]) {
  const { status, stdout, stderr } = await khichdi(args);
  expect(status, stderr).toBe(0);
  return stdout;
}

async function fails(args: string[]) {
  const { status, stdout, stderr } = await khichdi(args);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

describe('eval words --test', () => {
  test("scores CoNLL, however it was saved, and FIRE's pair alike", async () => {
    const report = await succeeds(['eval', 'words', '--test', conll()]);
    expect(report).toMatch(/^X +1\.000 +1\.000 +1\.000 +3$/m);
    expect(report).toMatch(/^NE_L( +[\d.]+){3} +2$/m);
    const fromNotepad = Buffer.from(`\ufeff${conllText(SENTENCES).replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await succeeds(['eval', 'words', '--test', file('words.txt', fromNotepad)])).toBe(report);
    expect(await succeeds(['eval', 'words', '--test', ...firePair()])).toBe(report);
  });

  test('counts a wrong label against the tagger, and leaves out an unknown one', async () => {
    const report = await succeeds(['eval', 'words', '--test', conll(['thank/en you/en very/en much/ta friends/?'])]);
    expect(report).toContain('token accuracy 0.750');
  });

  test('skips an utterance that has too few labels, and says which', async () => {
    const { status, stdout, stderr } = await khichdi(['eval', 'words', '--test', ...firePair(['!/X', 'kal/hi aana'])]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/Skipped 1 .* utterance 2 has 2 words and 1 labels/);
    expect(stdout).toContain('weighted F 1.000');
  });
});

describe('train words --train', () => {
  const OWN = ['yeh/hi zorbix/NE_O ka/hi phone/en hai/hi', 'mera/hi order/hi kahan/hi hai/hi'];

  test("learns the user's labels, the same from either format", async () => {
    const repeated = Array.from({ length: 30 }, () => OWN).flat();
    const [fromConll, fromPair] = [scratchFolder(), scratchFolder()];
    await succeeds(['train', 'words', '--train', conll(repeated), '--output', fromConll]);
    await succeeds(['train', 'words', '--train', ...firePair(repeated), '--output', fromPair]);
    expect(readFileSync(join(fromPair, 'words.bin')).equals(readFileSync(join(fromConll, 'words.bin')))).toBe(true);
    const score = ['eval', 'words', '--test', conll(OWN)];
    expect(await succeeds(score)).not.toContain('Strict: weighted F 1.000');
    expect(await succeeds([...score, '--weights', fromConll])).toContain('Strict: weighted F 1.000');
  });

  test('writes no weights from a file with a label that the tagger lacks', async () => {
    const output = scratchFolder();
    const path = conll(['kal/hi aana/hi', 'see/en you/English']);
    expect(await fails(['train', 'words', '--train', path, '--output', output])).toMatch(/line 4: Word 2 .*"English"/);
    expect(existsSync(join(output, 'words.bin'))).toBe(false);
  });
});

describe('eval words --method hierarchical', () => {
  test('trains and scores on either format, and gives names no type', async () => {
    const report = await succeeds([...PAPER, '--train', conll(), '--test', conll()]);
    expect(report).toContain('merged: weighted F 1.000');
    expect(report).toMatch(/^NE_L( +0\.000){3} +2$/m);
    expect(await succeeds([...PAPER, '--train', ...firePair(), '--test', ...firePair()])).toBe(report);
  });

  test('knows only the languages of its training file', async () => {
    const train = conll(['tusi/pa kithe/pa ho/pa']);
    const report = await succeeds([...PAPER, '--train', train, '--test', conll(['tusi/pa aao/pa', 'thank/en you/en'])]);
    expect(report).toMatch(/^pa +0\.500 +1\.000 /m);
  });
});

describe('bad input', () => {
  const EVAL = ['eval', 'words', '--test'];

  test.each<[string, () => string[], RegExp]>([
    ['a missing file', () => [...EVAL, join(scratchFolder(), 'absent.conll')], /absent\.conll/],
    ['an empty file', () => [...EVAL, file('empty.conll', '')], /has no labelled sentence/],
    ['only unknown labels', () => [...EVAL, conll(['kal/?'])], /has no labelled sentence/],
    ['a word without a label', () => [...EVAL, conll(['kal/hi aana'])], /line 2: The word has no label/],
    ['a label that the tagger lacks', () => [...EVAL, conll(['kal/hi', 'tusi/pa'])], /line 3: Word 1 .*"pa"/],
    ['a sentence past the limit', () => [...EVAL, conll([`${'a'.repeat(100_001)}/en`])], /line 1: .*limit/],
    ["half of FIRE's pair", () => [...EVAL, firePair()[0]], /labels in a second file/],
    ["FIRE's pair in the wrong order", () => [...EVAL, ...firePair().reverse()], /"mujhe", which the model lacks/],
    ['three files', () => [...EVAL, conll(), conll(), conll()], /3 files were given/],
    ['--train without --method', () => ['eval', 'words', '--train', conll()], /goes with --method hierarchical/],
    ['an unknown method', () => ['eval', 'words', '--method', 'crf'], /choices are hierarchical/],
    ['--weights with --method', () => [...PAPER, '--weights', scratchFolder()], /cannot be used with/],
    ['the method without corpora', () => [...PAPER, '--corpora', scratchFolder()], /fire2015\.train\.conll does not/],
    [
      'a test label that the method lacks',
      () => [...PAPER, '--train', conll(), '--test', conll(['tusi/pa'])],
      /line 1: Word 1 .*"pa"/,
    ],
  ])('%s is refused with its cause', async (_, args, cause) => {
    expect(await fails(args())).toMatch(cause);
  });
});

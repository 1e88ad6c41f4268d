import { describe, expect, test } from 'vitest';
import { draw } from '../../cli/terminal/view.ts';
import { createRuler } from '../../cli/terminal/width.ts';
import { createAnalyzer } from '../../models/analyzer.ts';
import manifest from '../../package.json' with { type: 'json' };
import { analyzer as standIn, saved } from '../files/support.ts';
import { khichdi } from '../support/command.ts';

const SENTENCE = 'kal Delhi me Modi ka speech tha';
const analyzer = createAnalyzer();
const objects = (jsonl: string) =>
  jsonl
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('the command', () => {
  test('lists its subcommands and its version', async () => {
    const { stdout } = await khichdi(['--help']);
    expect(stdout).toMatch(/annotate[^]*transliterate[^]*translate[^]*classify[^]*serve[^]*bot[^]*train[^]*eval/);
    expect((await khichdi(['help', 'translate'])).stdout).toContain('--via');
    expect((await khichdi(['--version'])).stdout).toBe(`${manifest.version}\n`);
  });

  test('annotates by default, with labels beneath the words', async () => {
    const { stdout, status } = await khichdi([SENTENCE]);
    expect(stdout).toMatch(/^kal {2}Delhi {2}me {2}Modi {2}ka {2}speech {2}tha\nhi {3}NE/);
    expect(stdout).toMatch(/Hindi.*\n {2}Delhi {2}location\n/);
    expect(status).toBe(0);
  });

  test.each(['annotate', 'transliterate', 'translate', 'classify'] as const)(
    "%s prints the library's objects",
    async (job) => {
      const expected = [analyzer[job](SENTENCE), analyzer[job]('tumi kothay acho')];
      const fromArguments = await khichdi([job, '--format', 'jsonl', SENTENCE, 'tumi kothay acho']);
      const fromInput = await khichdi([job, '--format', 'jsonl'], { input: `${SENTENCE}\ntumi kothay acho` });
      expect([objects(fromArguments.stdout), objects(fromInput.stdout)]).toEqual([expected, expected]);
    },
  );

  test('takes bare words as one message, and passes options on', async () => {
    const options = ['--format', 'jsonl', '--pretokenized', '--languages', 'bn, mr'];
    expect(objects((await khichdi([...options, 'hai...kya', 'hua'])).stdout)).toEqual([
      analyzer.annotate('hai...kya hua', { pretokenized: true, languages: ['bn', 'mr'] }),
    ]);
    const { stdout } = await khichdi(['transliterate', '--all', '--language', 'ta'], { input: 'bus ticket\n' });
    expect(stdout).toBe(`${analyzer.transliterate('bus ticket', { all: true, language: 'ta' }).text}\n`);
  });

  test("finds the user's own names", async () => {
    const names = saved('names.csv', 'name,type\r\nchai tapri,Organisation\r\n');
    const { stdout } = await khichdi(['--names', names, '--format', 'jsonl', 'kal chai tapri pe milte hai']);
    expect(JSON.parse(stdout).entities).toMatchObject([{ text: 'chai tapri', type: 'organization' }]);
  });

  test('says that a translation is a gloss', async () => {
    expect((await khichdi(['translate', 'koto dorja ache'])).stderr).toContain('word-by-word gloss');
  });

  test.each([
    ['UNKNOWN_LANGUAGE', ['--languages', 'hi,xx', 'kal']],
    ['UNKNOWN_LANGUAGE', ['transliterate', '--language', 'xx']],
    ['WEIGHTS_NOT_FOUND', ['--weights', 'no-such-folder', 'kal']],
    ['ENOENT', ['--file', 'no-such-file.csv']],
    ['ENOENT', ['--names', 'no-such-file.csv', 'kal']],
    ['EISDIR', ['--file', '.']],
    ['TWO_INPUTS', ['--file', 'my', 'comments.csv']],
    ['TEXT_TOO_LONG', ['a'.repeat(100_001)]],
    ['BAD_OUTPUT', ['kal', '--output', 'out.xlsx']],
    ['BAD_OUTPUT', ['kal', '--output', 'no-such-folder/out.csv']],
    ['COMMAND_MISPLACED', ['--format', 'jsonl', 'translate', 'kal milte hai']],
  ])('fails with one line for %s', async (code, args) => {
    expect(await khichdi(args)).toEqual({
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^khichdi: .+ \\[${code}\\]\n$`)),
      status: 1,
    });
  });
});

describe('the terminal view', () => {
  const view = async (text: string, { columns = 80, coloured = false } = {}) =>
    draw(standIn.annotate(text, { pretokenized: true }), { columns, coloured, widthOf: await createRuler([text]) });

  test('aligns wide and Indian letters', async () => {
    expect((await view('नहीं 🙏🙏 東京 क्या a')).slice(0, 2)).toEqual([
      'नहीं  🙏🙏  東京  क्या  a',
      'hi   X     hi    hi   hi',
    ]);
  });

  test('wraps words with their labels', async () => {
    expect((await view('kal milte hai', { columns: 10 })).slice(0, 5)).toEqual([
      'kal  milte',
      'hi   hi',
      '',
      'hai',
      'hi',
    ]);
  });

  test('gives each language its own colour', async () => {
    const [words] = await view('kal the haan', { coloured: true });
    const [first, second, third] = words.match(/38;5;\d+/g)!;
    expect([first === second, first === third]).toEqual([false, true]);
  });

  test('obeys no control character in a word or a name', async () => {
    expect((await view('a\x1b[2J Pune\x07\x9b\u202e')).join('')).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});

import { PassThrough } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseFileOptions, processFile, summaryLines } from '../../files/index.ts';
import { addTally, countMessage, emptyTally, MAX_COUNTED_NAMES, summarize } from '../../files/summary.ts';
import type { Linker } from '../../lookup/index.ts';
import { analyzer, run } from './support.ts';

describe('tables', () => {
  test("keep the input's columns, add ours, and start with a byte-order mark", async () => {
    const { text, extension } = await run('a.csv', 'id,text\n007,"Pune, Goa the कल"\n');
    expect(extension).toBe('.csv');
    expect(text).toBe(
      '\ufeffid,text,khichdi_language,khichdi_mixing_index,khichdi_people,khichdi_places,khichdi_organizations,' +
        'khichdi_other_names,khichdi_labels,khichdi_error\r\n007,"Pune, Goa the कल",hi,50,,"Pune; Goa",,,NE_L X NE_L en hi,\r\n',
    );
  });

  test.each([
    ['transliterate', ['hi', 'कल']],
    ['translate', ['tomorrow', 'gloss']],
    ['classify', ['TEMP', '0.9', 'true']],
  ] as const)('%s adds its own, with the semicolons of the input', async (job, cells) => {
    expect((await run('a.csv', 'id;text\n1;kal\n', { job })).table(';')[1]).toEqual(['1', 'kal', ...cells, '']);
  });

  test('no cell runs as a formula, and numbers stay numbers', async () => {
    const risky = ['=1+1', '+91 98765', '-2+3', '@user', ' =A1', '\t=A1', '=a\nb', '-', '-5\n=A1'];
    const safe = ['-5', '+91', '-3.5', '-3,5', '-1E-5', '-.5', 'a=b'];
    const csv = `=head,text\n${[...risky, ...safe].map((cell) => `"${cell}","${cell}"\n`).join('')}`;
    const [header, ...rows] = (await run('a.csv', csv, { job: 'translate' })).table();
    expect(header[0]).toBe("'=head");
    const expected = [...risky.map((cell) => `'${cell}`), ...safe];
    expect(rows.map((cells) => cells.slice(0, 3))).toEqual(expected.map((cell) => [cell, cell, cell]));
  });

  test('a bad row keeps its place and all its text, and is reported by its line', async () => {
    const result = await run('a.csv', 'Survey\nid,text\n1,"a\nb"\n2,haan, ji\n\n3,kal\n', { job: 'classify' });
    expect(result.table().slice(2)).toEqual([
      ['2', 'haan, ji', '', '', '', expect.stringContaining('WRONG_CELL_COUNT')],
      ['', '', '', '', '', ''],
      ['3', 'kal', 'TEMP', '0.9', 'true', ''],
    ]);
    expect(result).toMatchObject({ rows: 4, badRows: 1, firstBadRows: [{ line: 5, code: 'WRONG_CELL_COUNT' }] });
  });

  test.each([
    ['a.csv', 'id,text\n1,kal\n'],
    ['a.jsonl', '{"id":1,"text":"kal"}\n'],
  ])('a second run on %s replaces the columns of the first', async (name, contents) => {
    const once = await run(name, contents);
    expect((await run(name, once.bytes)).text).toBe(once.text);
  });
});

describe('JSON Lines', () => {
  test("text gives the library's objects, a line for a line", async () => {
    const result = await run('a.txt', `kal\n\n${'a'.repeat(100_001)}\n`);
    expect(result.objects()).toMatchObject([
      analyzer.annotate('kal'),
      { text: '' },
      { line: 3, error: expect.stringContaining('TEXT_TOO_LONG') },
    ]);
  });

  test('a long id keeps its digits, and a field that comes late is not lost', async () => {
    const lines = `${'{"id":1234567890123456789,"text":"kal"}\n'.repeat(100)}{"text":"ji","late":{"a":[1]}}\n`;
    expect((await run('a.jsonl', lines)).text).toMatch(
      /^\{"id":1234567890123456789,"text":"kal","khichdi_language":"hi"/,
    );
    const table = (await run('a.jsonl', lines, { options: { format: 'csv' } })).table();
    expect([table[1].slice(0, 3), table[101].slice(0, 3)]).toEqual([
      ['1234567890123456789', 'kal', ''],
      ['', 'ji', '{"late":{"a":[1]}}'],
    ]);
  });

  test('blank and repeated headings become distinct fields', async () => {
    const [object] = (await run('a.csv', ',x,x,text\n1,2,3,kal\n', { options: { format: 'jsonl' } })).objects();
    expect(object).toMatchObject({ column_1: '1', x: '2', x_3: '3', khichdi_tokens: [{ text: 'kal' }] });
  });
});

describe('word labels', () => {
  test("CoNLL keeps the input's words and columns", async () => {
    const { text } = await run('a.conll', '# id = 1\nNew Delhi\tloc\nkal...the\thi\nthe\ten\n');
    expect(text).toBe('# id = 1\nNew Delhi\tloc\tNE_L\nkal...the\thi\thi\nthe\ten\ten\n\n');
    expect((await run('a.txt', 'kal!\n', { options: { format: 'conll' } })).text).toBe('kal\thi\n!\tX\n\n');
  });

  test('FIRE gets a label for each word, under the same id', async () => {
    const { text } = await run('Input.txt', '<data>\n<utterance id="a&b">chai & the <3</utterance>\n</data>');
    expect(text).toBe('<data>\n\t<utterance id="a&amp;b">\n\t\thi X en X\n\t</utterance>\n</data>\n');
  });

  test('other jobs have none to write', async () => {
    expect((await run('a.xml', '<utterance id="7">kal</utterance>', { job: 'classify' })).objects()).toMatchObject([
      { id: '7', type: 'TEMP' },
    ]);
    await expect(run('a.txt', 'kal', { job: 'classify', options: { format: 'conll' } })).rejects.toMatchObject({
      code: 'FORMAT_UNSUITED',
    });
  });
});

describe('a run', () => {
  test('gives gzip for gzip', async () => {
    const { bytes, extension } = await run('a.txt.gz', gzipSync('kal\n'), { job: 'transliterate' });
    expect([extension, gunzipSync(bytes).toString()]).toEqual(['.txt.gz', 'कल\n']);
  });

  test('answers a line before the next is written, and closes its input when dropped', async () => {
    const input = new PassThrough();
    input.write('kal\n');
    const { output } = await processFile({ job: 'translate', analyzer, input });
    for await (const bytes of output) {
      expect(bytes.toString()).toBe('tomorrow\n');
      break;
    }
    await expect.poll(() => input.destroyed).toBe(true);
  });

  test('stops at a signal, whether busy or waiting', async () => {
    function* endless() {
      while (true) yield Buffer.from('kal\n');
    }
    for (const input of [endless(), new PassThrough()]) {
      await expect(run('a.txt', '', { input, signal: AbortSignal.timeout(30) })).rejects.toMatchObject({
        name: expect.stringMatching(/AbortError|TimeoutError/),
      });
    }
  });

  test('adds links, and counts the rows that a service failed', async () => {
    const link = { title: 'Pune', url: 'https://example.org/Pune', description: '', wikidataId: null, score: 1 };
    const linkAll: Linker['linkAll'] = async (annotations) =>
      annotations.map((annotation) => ({
        ...annotation,
        entities: annotation.entities.map((entity) =>
          entity.text === 'Pune'
            ? { ...entity, link, linkStatus: 'linked' }
            : { ...entity, linkStatus: 'unavailable', linkError: 'It is down.' },
        ),
      }));
    const result = await run('a.csv', 'id,text\n1,Pune\n2,a,b\n3,Goa\n', { linker: { linkAll } as Linker });
    expect(result.table().map((cells) => cells.slice(-3, -1))).toEqual([
      ['khichdi_links', 'khichdi_not_looked_up'],
      [link.url, ''],
      ['', ''],
      ['', 'Goa'],
    ]);
    expect(result).toMatchObject({ badRows: 1, shortfalls: 1, shortfallReason: 'It is down.' });
  });
});

describe('the summary', () => {
  test('has shares, the mixing index and the commonest names', async () => {
    const { summary } = await run('a.txt', 'Goa kal the Pune\nPUNE haan ji\n\n', { summary: true });
    expect(summaryLines(summary!)).toEqual([
      'Languages of 4 words',
      '  ███████████████░░░░░  75.0%  Hindi',
      '  █████░░░░░░░░░░░░░░░  25.0%  English',
      '',
      'Mixing index 25.0; 50.0% of messages mix languages',
      '',
      'Commonest names',
      '  2  Pune (location)',
      '  1  Goa (location)',
    ]);
  });

  test('holds a bounded number of names, and keeps the common ones', () => {
    const total = emptyTally();
    for (let batch = 0; batch < 50; batch++) {
      const part = emptyTally();
      const rare = Array.from({ length: 1000 }, (_, index) => `N${batch}x${index}`);
      countMessage(part, analyzer.annotate(`Pune ${rare.join(' ')}`, { pretokenized: true }));
      addTally(total, part);
      expect(total.names.size).toBeLessThanOrEqual(MAX_COUNTED_NAMES);
    }
    expect(summarize(total).names[0]).toMatchObject({ name: 'Pune', count: 50 });
  });
});

describe('options.json', () => {
  test('is read as Notepad saves it', async () => {
    expect(await parseFileOptions(Buffer.from('\ufeff{\r\n"column": "text"}', 'utf16le'))).toEqual({ column: 'text' });
  });

  test.each([
    ['{"colum": "text"}', 'no option "colum"'],
    ['{"format": "xlsx"}', '"format" must be one of'],
    ['{column}', 'not valid JSON'],
    ['[]', 'not a JSON object'],
  ])('%s is refused', async (json, message) => {
    await expect(parseFileOptions(json)).rejects.toMatchObject({
      code: 'BAD_OPTIONS',
      message: expect.stringContaining(message),
    });
  });
});

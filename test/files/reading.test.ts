import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { members } from '../../files/input/json-lines.ts';
import { MAX_RECORD_SIZE } from '../../files/input/rows.ts';
import { run, texts } from './support.ts';

const MESSAGES = ['kal milte hai', 'नहीं 🙏 yaar'];
const SAMPLES = {
  'a.txt': 'kal milte hai\nनहीं 🙏 yaar\n',
  'a.csv': 'id,text\n1,kal milte hai\n2,"नहीं 🙏 yaar"\n',
  'a.tsv': 'id\ttext\n1\tkal milte hai\n2\tनहीं 🙏 yaar\n',
  'a.jsonl': '{"text":"kal milte hai"}\n{"text":"नहीं 🙏 yaar"}\n',
  'a.conll': 'kal\thi\nmilte\thi\nhai\thi\n\nनहीं\thi\n🙏\tX\nyaar\thi\n',
  'a.xml':
    '<data>\n<utterance id="1">\nkal milte hai\n</utterance>\n<utterance id="2">नहीं 🙏 yaar</utterance></data>\n',
};
const SAVED_AS: Record<string, (text: string) => Buffer> = {
  'UTF-8': (text) => Buffer.from(text),
  'BOM and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'CR CR LF': (text) => Buffer.from(text.replaceAll('\n', '\r\r\n')),
  'CR alone': (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'no last line end': (text) => Buffer.from(text.trimEnd()),
  'UTF-16 LE': (text) => iconv.encode(text, 'utf-16le', { addBOM: true }),
  'UTF-16 BE, unmarked': (text) => iconv.encode(text, 'utf-16be'),
  'UTF-32': (text) => iconv.encode(text, 'utf-32'),
  gzip: (text) => gzipSync(text),
};

describe.each(Object.entries(SAMPLES))('%s', (name, sample) => {
  test.each(Object.entries(SAVED_AS))(
    'reads the same as %s: named or not, whole or a byte at a time',
    async (_, save) => {
      const bytes = save(sample);
      expect(await texts(name, bytes)).toEqual(MESSAGES);
      expect(await texts('', '', { input: [...bytes].map((byte) => Uint8Array.of(byte)) })).toEqual(MESSAGES);
    },
  );

  test('may be empty', async () => {
    expect(await texts(name, '')).toEqual([]);
    expect(await texts(name, '\ufeff')).toEqual([]);
  });
});

describe('bytes', () => {
  test('Windows-1252 is read even where it first shows far down the file', async () => {
    const found = await texts('a.txt', iconv.encode(`${'kal\n'.repeat(50_000)}café “haan”…\n`, 'windows-1252'));
    expect(found.at(-1)).toBe('café “haan”…');
  });

  test('damaged UTF-8 is a bad row, and not taken for Windows-1252', async () => {
    const cut = Buffer.from('नहीं').subarray(0, -1);
    expect(await texts('a.txt', Buffer.concat([cut, Buffer.from('\nनहीं')]))).toEqual(['BAD_ENCODING', 'नहीं']);
  });

  test('an encoding may be named', async () => {
    expect(await texts('a.txt', iconv.encode('café', 'macintosh'), { options: { encoding: 'macintosh' } })).toEqual([
      'café',
    ]);
    await expect(run('a.txt', 'kal', { options: { encoding: 'klingon' } })).rejects.toMatchObject({
      code: 'UNKNOWN_ENCODING',
    });
  });

  test('a stray CR does not split a message', async () => {
    expect(await texts('a.txt', 'kal\n\nhaan\rji\n')).toEqual(['kal', '', 'haan\rji']);
  });

  test.each([
    ['FILE_IS_WORKBOOK', 'a.xlsx', Buffer.from('PK\x03\x04\x14\0\x06\0'), /CSV/],
    ['FILE_IS_WORKBOOK', 'a.csv', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /CSV/],
    ['FILE_NOT_TEXT', 'a.txt', Buffer.from('89504e470d0a1a0a0000000d49484452000001', 'hex'), /not plain text/],
    ['FILE_DAMAGED', 'a.txt.gz', gzipSync('kal milte hai\n'.repeat(99)).subarray(0, -9), /cut short/],
    ['FILE_NOT_JSON_LINES', 'a.json', '[{"text":"kal"}]', /jq/],
    ['TOO_MANY_COLUMNS', 'a.csv', `text${',a'.repeat(5000)}`, /5001 columns/],
    ['FILE_NOT_FIRE', 'a.xml', '<posts><post>kal</post></posts>', /utterance/],
  ])('%s for %s', async (code, name, contents, message) => {
    await expect(run(name, contents)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test('the cap is on the unzipped size', async () => {
    const zipped = gzipSync('a\n'.repeat(5000));
    expect((await run('a.gz', zipped, { maxBytes: 10_000 })).rows).toBe(5000);
    await expect(run('a.gz', zipped, { maxBytes: 9999 })).rejects.toMatchObject({ code: 'FILE_TOO_LARGE' });
  });

  test.each([(text: string) => Buffer.from(text), gzipSync])(
    "the source's own failure comes through as itself",
    async (save) => {
      const failure = new Error('connection reset');
      async function* input() {
        yield save('kal milte hai\n');
        throw failure;
      }
      await expect(run('a.txt', '', { input: Readable.from(input()) })).rejects.toBe(failure);
    },
  );

  test('an endless line is one bad row', async () => {
    const found = await texts('a.txt', `kal\n${'a'.repeat(MAX_RECORD_SIZE + 1)}\nhaan\n${'a'.repeat(100_001)}\nji`);
    expect(found).toEqual(['kal', 'RECORD_TOO_LONG', 'haan', 'TEXT_TOO_LONG', 'ji']);
  });
});

describe('tables', () => {
  test.each([
    ['semicolons', 'id;text\n1;haan, ji\n2;kal, parso\n', ['haan, ji', 'kal, parso']],
    ["Excel's sep line", 'sep=|\nid|text\n1|haan\n', ['haan']],
    ['a title', 'Survey\n\nid,text\n1,haan\n2,kal\n', ['haan', 'kal']],
    ['a padded title', 'Comments,,\nExported:,2026-01-05,\n,,\nid,body,x\n1,haan,\n2,kal,\n', ['haan', 'kal']],
    ['a title that could be a column', 'Comments\nid,text\n1,haan\n2,kal\n', ['haan', 'kal']],
    ['notes as wide as the table', 'Source,Shop\n\nid,text\n1,haan\n', ['haan']],
    ['a count named like a text', 'text,comments\nhaan,1.2K\nkal,3\n', ['haan', 'kal']],
    ['an unnamed index', ',text\n0,haan\n1,kal\n', ['haan', 'kal']],
    ['a cell that looks like a heading', 'kind,Review Text\ncomment,haan\npost,kal\n', ['haan', 'kal']],
    ['one column with bare commas', 'text\nhaan, ji\nkal, parso\n', ['haan, ji', 'kal, parso']],
    ['one column of any name', 'remarks\nhaan ji\n', ['haan ji']],
    ['spaces after commas', 'id, text\n1, "haan, ji"\n2, kal\n', ['haan, ji', 'kal']],
    ['quoted line breaks', 'id,text\r\n1,"haan\r\n\r\n""ji""\r\n"\r\n2,kal\r\n', ['haan\n\n"ji"\n', 'kal']],
    ['empty rows and cells', 'id,text,x\n1,,a\n\n,,\n2,kal\n', ['', '', '', 'kal']],
    ['blank lines at the end', 'id,text\n1,kal\n\n \n', ['kal']],
    ['a stray quote', 'id,text\n1,"sholay" dekhi\n2,5" screen\n', ['"sholay" dekhi', '5" screen']],
    ['unquoted tabs', 'id\ttext\n1\t"haan\n2\tkal\n3\tji"\n4\t"ok\n', ['"haan', 'kal', 'ji"', '"ok']],
    [
      'an unclosed quote',
      'id,text\n1,"haan\n2,kal\n3,"ji, ok"\n4,"aur\n5,bas\n',
      ['UNCLOSED_QUOTE', 'kal', 'ji, ok', 'UNCLOSED_QUOTE', 'bas'],
    ],
    ['too many or too few cells', 'id,text\n1,haan, ji\n2\n3,kal,,\n', ['WRONG_CELL_COUNT', 'WRONG_CELL_COUNT', 'kal']],
  ])('%s', async (_, contents, expected) => {
    expect(await texts('a.csv', contents)).toEqual(expected);
  });

  test('an unclosed quote holds back no more than one record may', async () => {
    const row = `2,${'a'.repeat(999)}\n`;
    const rows = Math.ceil(MAX_RECORD_SIZE / row.length) + 10;
    const found = await texts('a.csv', `id,text\n1,"haan\n${row.repeat(rows)}3,ji"\n`);
    expect([found[0], found.length, found.at(-1)]).toEqual(['UNCLOSED_QUOTE', rows + 2, 'ji"']);
  });

  test('a column is chosen by its name in any case, or by its number', async () => {
    for (const column of ['JAWAB', ' jawab', '2', 2]) {
      expect(await texts('a.txt', 'sawal,Jawab \nkya,haan\n', { options: { column } })).toEqual(['haan']);
    }
    expect(await texts('a.csv', '1,haan\n2,kal\n', { options: { column: 2, header: false } })).toEqual(['haan', 'kal']);
  });

  test.each([
    ['COLUMN_UNCLEAR', 'id,text,comment\n1,a,b\n', undefined, '"id", "text", "comment"'],
    ['COLUMN_UNCLEAR', '1,haan ji\n2,kal\n', undefined, '"1", "haan ji"'],
    ['COLUMN_UNCLEAR', 'title,comments\nhaan,3\n', undefined, '"title", "comments"'],
    ['COLUMN_UNCLEAR', ',jawab\n0,haan\n1,kal\n', undefined, '"", "jawab"'],
    ['COLUMN_UNCLEAR', 'haan ji\nkal\n', undefined, '"haan ji"'],
    ['COLUMN_UNCLEAR', 'text,text\na,b\n', 'text', '"text", "text"'],
    ['COLUMN_NOT_FOUND', 'Survey\nid;text\n1;a\n', 'body', '"id", "text"'],
  ])('%s lists the columns of %j', async (code, contents, column, list) => {
    await expect(run('a.csv', contents, { options: { column } })).rejects.toMatchObject({
      code,
      message: expect.stringContaining(list),
    });
  });

  test('any cells that a CSV writer wrote come back', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', 'क', ' ', ',', ';', '"', '\n', '|'), maxLength: 8 });
    const table = fc.array(fc.tuple(cell, cell, cell), { maxLength: 6 });
    await fc.assert(
      fc.asyncProperty(table, fc.constantFrom(',', ';', '\t'), async (rows, delimiter) => {
        const csv = Papa.unparse([['a', 'text', 'b'], ...rows], { delimiter });
        const read = (await run('a.csv', csv, { options: { format: 'jsonl' } })).objects();
        expect(read.map(({ a, text, b }) => [a, text, b])).toEqual(rows);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('JSON Lines', () => {
  test('takes strings, nulls and any letter case, and marks the rest', async () => {
    const lines = '{"text":"kal"}\n\n"haan"\n{"Text":"ji"}\n{"text":null}\n{"text":\n{"id":1}\n{"text":[]}\n';
    expect(await texts('a.jsonl', lines)).toEqual([
      'kal',
      'haan',
      'ji',
      '',
      'BAD_JSON',
      'TEXT_MISSING',
      'TEXT_MISSING',
    ]);
  });

  test('passes over a likely field that holds no text', async () => {
    expect(await texts('a.jsonl', '{"comments":[],"body":"kal"}')).toEqual(['kal']);
  });

  test("an object's members are found as written", () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.constantFrom(0, 1), (object, indent) => {
        const json = JSON.stringify(object, null, indent);
        expect(members(json).map(([key, value]) => [key, JSON.parse(value)])).toEqual(Object.entries(JSON.parse(json)));
      }),
      { seed: 1 },
    );
  });
});

test('CoNLL: comments, hashtags, spaces between columns, and CoNLL-U', async () => {
  const conllu = ['1', 'ji', ...Array(8).fill('_')].join('\t');
  expect(await texts('a.conll', `# sent_id = 1\n#\tX\n#fun\tX\n \n\nkal hi\n# X\n\n${conllu}`)).toEqual([
    '# #fun',
    'kal #',
    'ji',
  ]);
});

test('FIRE: bare & and <, entities, comments, and a missing end tag', async () => {
  const xml = `<?xml version="1.0"?><data><!-- <utterance id="0">no</utterance> -->
    <utterance id="1">chai & <b samosa <3 &amp; &copy</utterance>
    <utterance id='2'><![CDATA[&amp;]]> <!-- haan
    </utterance><utterance id="3"/>
    <utterance id=4>kal
    <utterance id="5">ji --></utterance></data>`;
  expect(await texts('a.xml', xml)).toEqual([
    'chai & <b samosa <3 & &copy',
    '&amp; <!-- haan',
    '',
    'UNCLOSED_UTTERANCE',
    'ji -->',
  ]);
});

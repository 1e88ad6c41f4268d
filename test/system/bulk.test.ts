import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../functions/bulk/limits.ts';
import { createAnalyzer } from '../../models/index.ts';
import { JOBS } from '../../models/jobs.ts';
import { createBucketAndQueue, startBulk } from '../bulk/support.ts';
import { startMoto } from '../support/aws-tools.ts';
import { khichdi } from '../support/command.ts';
import { buildBundle } from '../support/lambda.ts';

const MESSAGES = ['kal Delhi me kaun aaya tha?', 'naan office ku poren', 'मैं ठीक हूँ 🙏'];
const TEXT = `${MESSAGES.join('\n')}\n`;
const TWO_COLUMNS = 'first,second\nkya haal hai,naan varen\n';

let moto: Awaited<ReturnType<typeof startMoto>>;
let bundle: ReturnType<typeof buildBundle>;
let bucket: Awaited<ReturnType<typeof createBucketAndQueue>>;
let bulk: Awaited<ReturnType<typeof startBulk>>;

beforeAll(async () => {
  moto = await startMoto();
  bundle = buildBundle('bulk');
});
afterAll(async () => {
  bundle.remove();
  await moto.stop();
});
beforeEach(async () => {
  bucket = await createBucketAndQueue(moto);
  bulk = await startBulk(bundle.entry, moto, bucket.QueueUrl);
});

async function drop(key: string, body: string | Buffer) {
  expect(await bulk.handle(await bucket.put(key, body))).toBe(true);
}

describe('a file comes back', () => {
  test.each(JOBS)('from in/%s/, as the library answers', async (job) => {
    await drop(`in/${job}/options.json`, '{"format": "jsonl"}');
    await drop(`in/${job}/chat.txt`, TEXT);
    expect(await bucket.outputs()).toEqual([`out/${job}/chat.txt.jsonl`]);
    const lines = (await bucket.text(`out/${job}/chat.txt.jsonl`)).trimEnd().split('\n');
    const analyzer = createAnalyzer();
    expect(lines.map((line) => JSON.parse(line))).toEqual(MESSAGES.map((text) => analyzer[job](text)));
  });

  test("as the command gives it, from Excel's CSV and Notepad's options.json", async () => {
    const input = Buffer.from('\ufeffid;Note;Reply\r\n1;"kal Delhi\r\nme milo";=1+1\r\n2;மிக்க நன்றி;ok\r\n');
    await drop('in/annotate/2027/options.json', Buffer.from('\ufeff{\r\n  "column": "note"\r\n}\r\n', 'utf16le'));
    await drop('in/annotate/2027/comments.csv', input);
    const { stdout } = await khichdi(['annotate', '--input-format', 'csv', '--format', 'csv', '--column', 'note'], {
      input,
    });
    expect(stdout).toContain('khichdi_language');
    const Key = 'out/annotate/2027/comments.csv';
    expect(await bucket.text(Key)).toBe(`\ufeff${stdout}`);
    expect((await bucket.s3.headObject({ Bucket: bucket.Bucket, Key })).ContentType).toBe('text/csv; charset=utf-8');
  });

  test('gzipped, if it was', async () => {
    await drop('in/annotate/plain.txt', TEXT);
    await drop('in/annotate/packed.txt.gz', gzipSync(TEXT));
    const packed = await bucket.bytes('out/annotate/packed.txt.jsonl.gz');
    expect(gunzipSync(packed).toString()).toBe(await bucket.text('out/annotate/plain.txt.jsonl'));
  });

  test.each(['my chats/a b.txt', 'a+b + c.txt', 'टिप्पणियाँ/கருத்து.txt', '100% (a&b=c)?#.txt', 'a%20b.txt'])(
    'under the name %s',
    async (name) => {
      await drop(`in/transliterate/${name}`, TEXT);
      expect(await bucket.outputs()).toEqual([`out/transliterate/${name}`]);
    },
  );

  test('empty, if it was', async () => {
    await drop('in/annotate/empty.txt', '');
    expect(await bucket.text('out/annotate/empty.txt.jsonl')).toBe('');
  });

  test('with its bad rows in place, and listed beside it until they are corrected', async () => {
    await drop('in/annotate/a.jsonl', '{"text":"kya haal hai"}\n{"text":\n{"text":"theek hai"}\n');
    expect((await bucket.text('out/annotate/a.jsonl')).trimEnd().split('\n')).toHaveLength(3);
    expect(await bucket.text('out/annotate/a.jsonl.error.txt')).toMatch(/^1 of the 3 rows .*\n.*\nline 2: /);
    await drop('in/annotate/a.jsonl', '{"text":"kya haal hai"}\n');
    expect(await bucket.outputs()).toEqual(['out/annotate/a.jsonl']);
  });

  test('and the log has its counts, but not its name or text', async () => {
    await drop('in/annotate/asha-rao.txt', TEXT);
    await drop('in/annotate/asha-rao.csv', 'kya haal hai,naan varen\n1,2\n');
    await expect.poll(bulk.output).toMatch(/"rows":3[^]*"Rows":3[^]*COLUMN_UNCLEAR/);
    expect(bulk.output()).not.toMatch(/asha|Delhi|haal/);
  });
});

describe('an error file says why there is no result', () => {
  test('until a later upload succeeds', async () => {
    await drop('in/annotate/a.csv', TWO_COLUMNS);
    expect(await bucket.outputs()).toEqual(['out/annotate/a.csv.error.txt']);
    const note = await bucket.text('out/annotate/a.csv.error.txt');
    expect(note).toMatch(
      /"first", "second".*\[COLUMN_UNCLEAR\]\n.*in\/annotate\/options\.json.*\n.*upload the file again/,
    );
    await drop('in/annotate/options.json', '{"column": "second"}');
    await drop('in/annotate/a.csv', TWO_COLUMNS);
    expect(await bucket.outputs()).toEqual(['out/annotate/a.csv']);
  });

  test.each([
    ['FILE_IS_WORKBOOK', 'annotate/a.xlsx', () => Buffer.from('PK\x03\x04 and the rest of a workbook')],
    ['FILE_DAMAGED', 'annotate/a.txt.gz', () => gzipSync(TEXT.repeat(1000)).subarray(0, -20)],
    ['FILE_TOO_LARGE', 'annotate/large.txt', () => Buffer.alloc(MAX_FILE_BYTES + 1, 'kya haal hai\n')],
    [
      'FILE_TOO_LARGE',
      'annotate/large.txt.gz',
      () => gzipSync(Buffer.alloc(MAX_FILE_BYTES + 1, `${' '.repeat(9999)}\n`)),
    ],
    ['UNKNOWN_JOB', 'anotate/a.txt', () => TEXT],
  ])('%s for %s', async (code, path, body) => {
    await drop(`in/${path}`, body());
    expect(await bucket.outputs()).toEqual([`out/${path}.error.txt`]);
    expect(await bucket.text(`out/${path}.error.txt`)).toContain(`[${code}]`);
    expect(await bucket.unfinished()).toEqual([]);
  });

  test.each([
    ['broken JSON', '{"column": '],
    ['a look-up', '{"link": true}'],
    ['a translation service', '{"via": "google"}'],
    ['an unknown language', '{"languages": ["xx"]}'],
    ['far too much', ' '.repeat(200_000)],
  ])('for options that hold %s', async (_, options) => {
    await drop('in/annotate/options.json', options);
    await drop('in/annotate/a.txt', TEXT);
    expect(await bucket.outputs()).toEqual(['out/annotate/a.txt.error.txt']);
    expect(await bucket.text('out/annotate/a.txt.error.txt')).toContain('in/annotate/options.json');
  });

  test("when the function's time runs out", async () => {
    const event = await bucket.put('in/annotate/a.txt', TEXT.repeat(300_000));
    expect(await bulk.handle(event, 21_000)).toBe(true);
    expect(await bucket.outputs()).toEqual(['out/annotate/a.txt.error.txt']);
    expect(await bucket.text('out/annotate/a.txt.error.txt')).toContain('[FILE_TOO_SLOW]');
    expect(await bucket.unfinished()).toEqual([]);
  });

  test("rather than overwrite another file's result", async () => {
    await drop('in/annotate/a.txt', TEXT);
    const result = await bucket.text('out/annotate/a.txt.jsonl');
    await drop('in/annotate/a.txt.jsonl', '{"text":"theek hai"}\n');
    expect(await bucket.text('out/annotate/a.txt.jsonl')).toBe(result);
    expect(await bucket.text('out/annotate/a.txt.jsonl.error.txt')).toContain('[RESULT_TAKEN]');
  });
});

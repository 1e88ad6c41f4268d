import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorKey, jobOf, optionsKey, resultKey } from '../../functions/bulk/layout.ts';
import { parseUploads } from '../../functions/bulk/uploads.ts';

const eventFor = (key: string, eventName = 'ObjectCreated:Put') =>
  JSON.stringify({
    Records: [
      { eventName, eventTime: '2027-01-02T03:04:05.678Z', s3: { bucket: { name: 'b' }, object: { key, eTag: 'e1' } } },
    ],
  });

test.each([
  ['a.csv', '.csv', 'a.csv'],
  ['A.CSV', '.csv', 'A.CSV'],
  ['a.txt', '.jsonl', 'a.txt.jsonl'],
  ['log.1', '.jsonl', 'log.1.jsonl'],
  ['2027.01/chat', '.txt', '2027.01/chat.txt'],
  ['a.csv.gz', '.csv.gz', 'a.csv.gz'],
  ['A.CSV.GZ', '.csv.gz', 'A.CSV.GZ'],
  ['a.txt.gz', '.jsonl.gz', 'a.txt.jsonl.gz'],
  ['a.csv', '.csv.gz', 'a.csv.gz'],
  ['a.csv.gz', '.csv', 'a.csv'],
])('%s, written as %s, becomes %s', (name, extension, result) => {
  expect(resultKey(`in/annotate/${name}`, extension)).toBe(`out/annotate/${result}`);
});

test('the job, the options and the error file follow from the key', () => {
  const key = 'in/transliterate/in/annotate/a.csv';
  expect(jobOf(key)).toBe('transliterate');
  expect(optionsKey(key)).toBe('in/transliterate/in/annotate/options.json');
  expect(errorKey(key)).toBe('out/transliterate/in/annotate/a.csv.error.txt');
  expect(() => jobOf('in/annotate.csv')).toThrow('in/annotate/, in/transliterate/');
});

test('any key comes back from its event', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.oneof(fc.constantFrom('+', ' ', '%', '/', '&', 'कि'), fc.string({ unit: 'grapheme' })) }),
      (name) => {
        const key = `in/annotate/${name}.txt`;
        const encoded = new URLSearchParams({ k: key }).toString().slice(2).replaceAll('%2F', '/');
        expect(parseUploads(eventFor(encoded))).toEqual([{ bucket: 'b', key, etag: '"e1"', time: 1798859045678 }]);
      },
    ),
    { seed: 1 },
  );
});

test.each(['in/annotate/options.json', 'in/annotate/2027/', 'in/annotate/.DS_Store', 'out/annotate/a.csv'])(
  '%s is no input',
  (key) => expect(parseUploads(eventFor(key))).toEqual([]),
);

test('a deletion is no upload', () => {
  expect(parseUploads(eventFor('in/annotate/a.csv', 'ObjectRemoved:Delete'))).toEqual([]);
});

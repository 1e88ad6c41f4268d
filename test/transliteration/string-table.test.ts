import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildStringTable, openStringTable, type StringTableArrays } from '../../models/text/string-table.ts';
import { decodeWeights, encodeWeights, type Weights } from '../../models/weights-file.ts';

test('finds each string at its first row and nothing else, from inside a weights file', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ maxLength: 1 }));
  const property = fc.property(fc.array(text, { size: 'medium' }), text, (strings, other) => {
    const bytes = encodeWeights('test', { meta: null, arrays: buildStringTable('words', strings) });
    const { arrays } = decodeWeights<Weights<null, StringTableArrays<'words'>>>('test', bytes, 'test.bin');
    const table = openStringTable('words', arrays);
    expect(Array.from({ length: table.size }, (_, row) => table.at(row))).toEqual(strings);
    for (const string of [...strings, other]) expect(table.find(string)).toBe(strings.indexOf(string));
  });
  fc.assert(property, { seed: 1 });
});

test('holds more rows than 16 bits can number, at a byte a letter', () => {
  const strings = Array.from({ length: 70_000 }, (_, row) => `क${row}`);
  const arrays = buildStringTable('words', strings);
  expect(arrays.wordsLetters).toBeInstanceOf(Uint8Array);
  expect(openStringTable('words', arrays).find('क69999')).toBe(69_999);
});

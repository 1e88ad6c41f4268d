import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';
import { decodeWeights, encodeWeights } from '../../models/weights-file.ts';
import { scratchFolder } from '../support/command.ts';

const weights = fc.record({
  meta: fc.record({ labels: fc.array(fc.string({ unit: 'grapheme' })) }),
  arrays: fc.record({ bytes: fc.int8Array(), words: fc.uint32Array(), reals: fc.float64Array({ noNaN: true }) }),
});

const withCode = (code: string) => expect.objectContaining({ code });

test('what is written is read back', () => {
  const survives = fc.property(weights, (model) => {
    expect(decodeWeights('toy', encodeWeights('toy', model), 'toy.bin')).toEqual(model);
  });
  fc.assert(survives, { seed: 1 });
});

test('any changed byte, or any cut, is noticed', () => {
  const noticed = fc.property(weights, fc.nat(), fc.integer({ min: 1, max: 255 }), (model, place, change) => {
    const bytes = encodeWeights('toy', model);
    const at = place % bytes.length;
    expect(() => decodeWeights('toy', bytes.subarray(0, at), 'toy.bin')).toThrow(withCode('WEIGHTS_DAMAGED'));
    bytes[at] ^= change;
    expect(() => decodeWeights('toy', bytes, 'toy.bin')).toThrow(/^toy\.bin/);
  });
  fc.assert(noticed, { seed: 2 });
});

test('the analyzer refuses a newer file, the wrong model and a folder with none', () => {
  const folder = scratchFolder();
  const annotate = () => createAnalyzer({ weights: folder }).annotate('kya');
  expect(annotate).toThrow(withCode('WEIGHTS_NOT_FOUND'));

  const bytes = encodeWeights('questions', { meta: {}, arrays: {} });
  writeFileSync(join(folder, 'words.bin'), bytes);
  expect(annotate).toThrow(/holds the model "questions"/);

  expect(() => createAnalyzer({ weights: join(folder, 'words.bin') })).toThrow(withCode('WEIGHTS_NOT_FOUND'));

  bytes.writeUInt32LE(99, 4);
  writeFileSync(join(folder, 'words.bin'), bytes);
  expect(annotate).toThrow(
    expect.objectContaining({ code: 'WEIGHTS_TOO_NEW', value: 99, remedy: expect.stringMatching(/Upgrade/) }),
  );
});

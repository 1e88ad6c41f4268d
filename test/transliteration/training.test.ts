import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GRAPHONE_EDGE, romanLetterAt } from '../../models/transliteration/graphones.ts';
import { GROUP_BITS, NgramModel, STEPS_PER_NAT } from '../../models/transliteration/ngram-model.ts';
import { isWellFormed } from '../../models/transliteration/script.ts';
import { createSpeller, openModels } from '../../models/transliteration/speller.ts';
import { fromWeights, toWeights } from '../../models/transliteration/weights.ts';
import { decodeWeights, encodeWeights } from '../../models/weights-file.ts';
import { createRandom } from '../../training/random.ts';
import { shortenings } from '../../training/transliteration/chat-spellings.ts';
import { everydaySpellings } from '../../training/transliteration/everyday.ts';
import { trainNgrams } from '../../training/transliteration/kneser-ney.ts';
import type { Sources } from '../../training/transliteration/sources.ts';
import { trainSpeller } from '../../training/transliteration/train.ts';

test.each([1000, 40])('n-gram probabilities sum to 1 after any history, with room for %i n-grams', (size) => {
  const random = createRandom(1);
  const sequences = Array.from({ length: 200 }, () => Array.from({ length: 6 }, (_, at) => random.below(2 + (at % 3))));
  const arrays = trainNgrams(sequences, { order: 4, edge: 4, size });
  expect(arrays.symbols.length).toBeLessThanOrEqual(size);
  const model = new NgramModel(arrays, 4);
  const property = fc.property(fc.array(fc.nat(3)), (history) => {
    const state = history.reduce((from, symbol) => (model.cost(from, symbol), model.reached), model.start);
    const total = [0, 1, 2, 3, 4].reduce(
      (sum, symbol) => sum + Math.exp(-model.cost(state, symbol) / STEPS_PER_NAT),
      0,
    );
    expect(Math.abs(total - 1)).toBeLessThan(0.1);
  });
  fc.assert(property, { seed: 1 });
});

test('shortens inner vowels only', () => {
  expect(shortenings('aapnake').sort()).toEqual(['aapnke']);
  expect(shortenings('matlab').sort()).toEqual(['matlb', 'mtlab', 'mtlb']);
});

test.each(['ाक', 'कािक', 'अ्', 'क\u093c\u093c', 'न\u093c', 'कক', 'क1', ''])('%j is ill-formed', (native) => {
  expect(isWellFormed(native, 'hi')).toBe(false);
});

describe('a made-up language', () => {
  const random = createRandom(2);
  const consonants = Object.entries({ k: 'क', kh: 'ख', m: 'म', r: 'र', s: 'स', sh: 'श' });
  const vowels = Object.entries({ a: '', aa: 'ा', i: 'ि', o: 'ो' });
  const word = (syllables: number) => {
    const parts = Array.from({ length: syllables }, () => [random.pick(consonants), random.pick(vowels)]).flat();
    return { roman: parts.map(([roman]) => roman).join(''), native: parts.map(([, native]) => native).join('') };
  };
  const token = () => ({ ...word(2), doubled: false });
  const sources: Sources = {
    language: 'hi',
    listed: Array.from({ length: 600 }, () => ({ ...word(3), count: 1 })),
    sentences: Array.from({ length: 150 }, () => ({ chat: false, tokens: [token(), token(), token()] })),
    frequencies: new Map(),
    sisters: new Map(),
    vocabulary: [{ native: 'मिखार', romans: ['mikhaar', 'mkhr', 'shoko'] }],
    chatMessages: [],
    everyday: [],
  };
  const train = () => encodeWeights('toy', toWeights(trainSpeller(sources, 1, () => {})));
  const bytes = train();
  const parts = fromWeights(decodeWeights('toy', bytes, 'toy.bin'));
  const best = (roman: string) => speller.spell(roman)[0].native;
  const speller = createSpeller(parts, 'hi');

  test('is learnt well enough to spell longer words than any seen', () => {
    const unseen = Array.from({ length: 50 }, () => word(5));
    expect(unseen.map(({ roman }) => best(roman))).toEqual(unseen.map(({ native }) => native));
  });

  test('takes spellings from the vocabulary, but not synonyms', () => {
    const { search } = openModels(parts, 'hi');
    expect(everydaySpellings(sources.vocabulary, search).map(({ roman }) => roman)).toEqual(['mikhaar', 'mkhr']);
    expect(['mikhaar', 'shoko'].map(best)).toEqual(['मिखार', 'शोको']);
  });

  test('gives the same weights from the same seed', () => {
    expect(train().equals(bytes)).toBe(true);
  });

  test('is searched to the cheapest path that brute force finds', () => {
    const { search } = openModels(parts, 'hi');
    const joint = new NgramModel(parts.joint, GRAPHONE_EDGE);
    const cheapest = (roman: string, at: number, state: number): number => {
      if (at === roman.length) return joint.cost(state, GRAPHONE_EDGE);
      const letter = romanLetterAt(roman, at);
      const costs = parts.chunks[letter].map(
        (_, index) => joint.cost(state, (letter << GROUP_BITS) + index) + cheapest(roman, at + 1, joint.reached),
      );
      return Math.min(...costs);
    };
    for (const { roman } of Array.from({ length: 20 }, () => word(2))) {
      const found = Math.min(...search.candidates(roman).map(({ cost }) => cost));
      expect(found).toBeCloseTo(cheapest(roman, 0, joint.start) / STEPS_PER_NAT);
    }
  });
});

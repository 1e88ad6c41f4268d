import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';
import { ANSWER_TYPES } from '../../models/questions/answer-types.ts';

const { classify } = createAnalyzer();

describe('the answer type', () => {
  test.each([
    ['last volvo bus kokhon chare ?', 'TEMP'],
    ['LAST VOLVO BUS KOKHON CHARE', 'TEMP'],
    ['Asansol theke Maithon koto dur?', 'DIST'],
    ['ei rickshaw r bhara koto?', 'MNY'],
    ['oi club er member sonkhya koto?', 'NUM'],
    ['ei setu koto sale toiri hoy?', 'TEMP'],
    ['Siraj kon team e khele?', 'ORG'],
    ['Ellora kon rajye ache?', 'LOC'],
    ['Ruskin Bond kon boi likhechen?', 'OBJ'],
    ['kon lekhok ei golpo likhechen?', 'PER'],
    ['akash nil keno?', 'MISC'],
    ['Hawa Mahal kisne banwaya tha?', 'PER'],
    ['Meenakshi kovil enga irukku?', 'LOC'],
    ['নন্দন কবে তৈরি হয়?', 'TEMP'],
    ['How much does a kilo of mangoes cost?', 'MNY'],
  ])('of %s is %s', (question, type) => {
    expect(classify(question)).toMatchObject({ type, isQuestion: true });
  });
});

describe('isQuestion', () => {
  test.each(['porer train kokhon asbe', 'tumhara office kahan hai', 'who wrote this song', 'you are coming?'])(
    'holds for %j',
    (text) => expect(classify(text).isQuestion).toBe(true),
  );

  test.each([
    '',
    '  ',
    '???',
    '😀',
    'ami kal bari jacchi',
    'aaj mausam bahut accha hai',
    'I loved the film, see https://example.com/watch?v=1',
  ])('does not hold for %j', (text) => expect(classify(text).isQuestion).toBe(false));
});

test('any text gets nine probabilities, of which the type has the largest', () => {
  const words = fc.constantFrom('koto', 'ki', 'kon', 'what', 'how', 'many', 'naam', '?', 'constructor', '__proto__');
  const texts = fc.array(fc.oneof(words, fc.string({ unit: 'binary' }))).map((parts) => parts.join(' '));
  fc.assert(
    fc.property(texts, (text) => {
      const { type, confidence, scores } = classify(text);
      const values = Object.values(scores);
      expect(Object.keys(scores).sort()).toEqual(Object.keys(ANSWER_TYPES).sort());
      expect(Math.min(...values)).toBeGreaterThanOrEqual(0);
      expect(values.reduce((sum, value) => sum + value)).toBeCloseTo(1, 9);
      expect([scores[type], Math.max(...values)]).toEqual([confidence, confidence]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

import { describe, expect, test } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';

const shipped = createAnalyzer();
const namesIn = (text: string, analyzer = shipped) =>
  analyzer.annotate(text).entities.map(({ text, type }) => `${text}: ${type}`);

test.each([
  ['kohli kal mumbai aayega', ['kohli: person', 'mumbai: location']],
  ['KOHLI KAL MUMBAI AAYEGA', ['KOHLI: person', 'MUMBAI: location']],
  ['rohan kal ratnagiri se aayega', ['rohan: person', 'ratnagiri: location']],
  ['Chennai Super Kings ka match kab hai', ['Chennai Super Kings: organization']],
  ['chennai super kings ka match kab hai', ['chennai super kings: organization']],
  ['AAP ne delhi me rally ki', ['AAP: organization', 'delhi: location']],
  ['aap kaise ho', []],
  ['राहुल कल मुंबई जाएगा', ['राहुल: person', 'मुंबई: location']],
  ['sourav kal siliguri jabe', ['sourav: person', 'siliguri: location']],
  ['hardik kale rajkot jase', ['hardik: person', 'rajkot: location']],
  ['manjunath naale mysuru ge hogtane', ['manjunath: person', 'mysuru: location']],
  ['anoop naale kozhikode pokum', ['anoop: person', 'kozhikode: location']],
  ['sachin udya nashik la janar', ['sachin: person', 'nashik: location']],
  ['karthik naalaikku madurai poran', ['karthik: person', 'madurai: location']],
  ['srinivas repu guntur veltadu', ['srinivas: person', 'guntur: location']],
])('%s', (text, expected) => {
  expect(namesIn(text)).toEqual(expected);
});

test('an abbreviation has its own label', () => {
  expect(shipped.annotate('BJP ki rally kab hai').tokens[0].label).toBe('NE_OA');
});

test('a name with an ending has its language, a type and a stem', () => {
  const { tokens, entities } = shipped.annotate('ami kal Kolkatay jabo');
  expect(tokens[2].label).toBe('NE_bn');
  expect(entities).toMatchObject([{ text: 'Kolkatay', type: 'location', stem: 'Kolkata' }]);
});

test('a possessive has a stem', () => {
  expect(shipped.annotate("I liked Kohli's batting").entities).toMatchObject([{ type: 'person', stem: 'Kohli' }]);
});

describe("users' own names", () => {
  const own = createAnalyzer({
    names: [
      { name: 'Fresh Basket', type: 'organization' },
      { name: 'Tiffinly', type: 'other' },
      { name: 'Sonajhuri', type: 'location' },
      { name: 'Chai Tapri', type: 'organization' },
      { name: 'Route 42', type: 'other' },
      { name: 'Hai', type: 'person' },
    ],
  });

  test('are found in any letter case, with their type', () => {
    const text = 'fresh basket se order kiya, TIFFINLY se nahi';
    expect(namesIn(text, own)).toEqual(['fresh basket: organization', 'TIFFINLY: other']);
    expect(namesIn(text)).not.toContain('fresh basket: organization');
  });

  test('are found before an ending', () => {
    expect(own.annotate('ami sonajhurite thaki').entities).toMatchObject([{ type: 'location', stem: 'sonajhuri' }]);
    expect(namesIn('naan chai taprila iruken', own)).toEqual(['chai taprila: organization']);
  });

  test('need their numbers', () => {
    expect(namesIn('route 42 wali bus kab aayegi', own)).toEqual(['route 42: other']);
    expect(namesIn('route 17 wali bus ka route batao', own)).toEqual([]);
  });

  test('do not turn an everyday word into a name', () => {
    expect(namesIn('sab theek hai na', own)).toEqual([]);
  });

  test.each([[[{ name: 'Tiffinly', type: 'brand' }]], [[{ name: '!!', type: 'other' }]], [['Tiffinly']], ['Tiffinly']])(
    '%j is refused',
    (names) => {
      expect(() => createAnalyzer({ names: names as never }).annotate('kya')).toThrow(
        expect.objectContaining({ code: 'INVALID_NAME' }),
      );
    },
  );
});

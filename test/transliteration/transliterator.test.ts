import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAnalyzer } from '../../models/analyzer.ts';
import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { spellInitials } from '../../models/transliteration/initials.ts';
import { isWellFormed } from '../../models/transliteration/script.ts';
import { createTransliterator } from '../../models/transliteration/transliterator.ts';
import { openWeights } from '../../models/weights-source.ts';
import { transliterator, withLabels } from './support.ts';

describe('spelling', () => {
  test.each([
    ['hi', 'tum aaj ghar kab aaoge', 'तुम आज घर कब आओगे'],
    ['bn', 'tumi ekhon kothay jaccho', 'তুমি এখন কোথায় যাচ্ছো'],
    ['gu', 'tame kem cho', 'તમે કેમ છો'],
    ['kn', 'nimma hesaru enu', 'ನಿಮ್ಮ ಹೆಸರು ಏನು'],
    ['ml', 'ninte veedu evide', 'നിന്റെ വീട് എവിടെ'],
    ['mr', 'mala udya vel nahi', 'मला उद्या वेळ नाही'],
    ['ta', 'enakku romba pidikkum', 'எனக்கு ரொம்ப பிடிக்கும்'],
    ['te', 'meeru ela unnaru', 'మీరు ఎలా ఉన్నారు'],
  ])('writes everyday %s', (language, roman, native) => {
    expect(withLabels(language, roman).text).toBe(native.normalize('NFC'));
  });

  test.each([
    ['dropped vowels', 'mjhe nhi pta wo kb aayga', 'मुझे नहीं पता वो कब आएगा'],
    ['stretched letters', 'bahuuuut achhhha yaaaaar', 'बहुत अच्छा यार'],
    ['capitals, accents and styled letters', 'MERA nāam 𝐤𝐲𝐚', 'मेरा नाम क्या'],
    ['forms of one word', 'chala chale chali', 'चला चले चली'],
  ])('reads %s', (_, roman, native) => {
    expect(withLabels('hi', roman).text).toBe(native);
  });

  test('lets neighbours decide between spellings', () => {
    expect(withLabels('hi', 'usne kaha ki raja ki beti aayi').text).toMatch(/कहा कि राजा की बेटी/);
  });

  test('doubles a Tamil consonant in prose', () => {
    const { text } = withLabels('ta', 'ivvooraatchi aindhu sitroorgalai kondulladhu');
    expect(text).toMatch(/களைக் கொண்டுள்ளது$/);
  });

  test('gives offsets into the input, and other spellings', () => {
    const { words, language } = withLabels('hi', 'office/en kam');
    expect(language).toBe('hi');
    expect(words).toMatchObject([{ text: 'kam', start: 7, end: 10 }]);
    expect([words[0].native, words[0].alternatives[0]].sort()).toEqual(['कम', 'काम']);
  });

  test.each(INDIAN_LANGUAGES)('gives distinct, well-formed %s for any letters', (language) => {
    const property = fc.property(fc.stringMatching(/^[a-z]{1,48}$/, { size: 'medium' }), (word) => {
      const spellings = transliterator.spellings(word, language);
      expect(spellings.length).toBeGreaterThan(0);
      expect(spellings.length).toBeLessThanOrEqual(6);
      expect(new Set(spellings).size).toBe(spellings.length);
      expect(spellings.filter((native) => !isWellFormed(native, language))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
    expect(isWellFormed(spellInitials('abcdefghijklmnopqrstuvwxyz', language), language)).toBe(true);
  });
});

describe('what is converted', () => {
  test.each([
    ['English and X stay', 'hi', 'kal meeting/en hai lol/X', 'कल meeting है lol'],
    ['each word takes its own script', 'hi', 'kal romba/ta', 'कल ரொம்ப'],
    ['Indian names', 'hi', 'Salman/NE_P Khan/NE_P Delhi/NE_L gaya', 'सलमान खान दिल्ली गया'],
    ['foreign names stay', 'hi', 'Trump/NE_P London/NE_L gaya', 'Trump London गया'],
    ['brands and abbreviations stay', 'hi', 'Zomato/NE_O aur BJP/NE_OA', 'Zomato और BJP'],
    ['an English title stays whole', 'hi', 'Chennai/NE_O Super/NE_O Kings/NE_O', 'Chennai Super Kings'],
    ['names in English stay', 'en', 'I love Jaipur/NE_L', 'I love Jaipur'],
    ['a name with an ending', 'en', 'Kolkatay/NE_bn now', 'কলকাতায় now'],
    ['an English root with an ending', 'bn', 'amar phoner/MIX_en-bn', 'আমার ফোনের'],
  ])('%s', (_, language, marked, native) => {
    expect(withLabels(language, marked).text).toBe(native.normalize('NFC'));
  });

  test('`language` decides the script, of a lone name too', () => {
    expect(withLabels('hi', 'mala', { language: 'mr' })).toMatchObject({ text: 'मला', language: 'mr' });
    expect(withLabels(null, 'Jaipur/NE_L').text).toBe('Jaipur');
    expect(withLabels(null, 'Jaipur/NE_L', { language: 'hi' }).text).toBe('जयपुर');
  });

  test('`all` converts English, foreign names and abbreviations', () => {
    const { text } = withLabels('hi', 'London/NE_L ka school/en BJP/NE_OA U.P./NE_LA 25/X', { all: true });
    expect(text).toBe('लंदन का स्कूल बीजेपी यूपी 25');
    expect(withLabels('en', 'school', { all: true })).toMatchObject({ text: 'स्कूल', language: 'hi' });
  });

  test('reads the weights of a language only when a word needs them', () => {
    const shipped = openWeights();
    const loaded: string[] = [];
    const load: typeof shipped.load = (name) => (loaded.push(name), shipped.load(name));
    const { annotate } = createAnalyzer();
    const own = createTransliterator({ weights: { ...shipped, load }, annotate });
    own.transliterate('see you at the station tomorrow');
    own.transliterate('naan innaiku varala');
    expect(loaded).toEqual(['transliteration-ta']);
  });
});

describe('through the analyzer', () => {
  const { transliterate } = createAnalyzer();

  test('converts the Hindi and the Indian name, and leaves the English', () => {
    expect(transliterate('mujhe kal Jaipur ki ticket chahiye').text).toBe('मुझे कल जयपुर की ticket चाहिए');
  });

  test('keeps spacing, punctuation, links and native text', () => {
    const kept = '\t😀 https://example.com/kal @raju #ghar a@example.com 10:30 घर\r\n';
    expect(transliterate(`kya  hua?!${kept}`, { language: 'hi', all: true }).text).toBe(`क्या  हुआ?!${kept}`);
  });

  test.each(['', ' ', 'ka'.repeat(500), 'a'.repeat(1000)])('returns %#: nothing to spell, unchanged', (text) => {
    expect(transliterate(text, { language: 'hi', all: true })).toEqual({ text, language: 'hi', words: [] });
  });

  test('changes nothing outside the words that it lists', () => {
    const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(' kya ', ' hai', 'Delhi', '\ud800', "n'"));
    const property = fc.property(fc.array(piece), fc.boolean(), (pieces, all) => {
      const input = pieces.join('');
      const { text, words } = transliterate(input, { all });
      for (const word of words) expect(input.slice(word.start, word.end)).toBe(word.text);
      expect(words.reduceRight((rest, w) => rest.slice(0, w.start) + w.native + rest.slice(w.end), input)).toBe(text);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each(['en', 'xx', '', 7])('refuses the language %j', (language) => {
    expect(() => transliterate('kal', { language: language as string })).toThrow(
      expect.objectContaining({ code: 'UNKNOWN_LANGUAGE', field: 'language' }),
    );
  });
});

import type { Analyzer } from '../../models/analyzer.ts';
import type { Annotation, EntityType } from '../../models/annotation.ts';
import { labelLanguage, nameLabel } from '../../models/labels.ts';

const HINDI: Record<string, [english: string | null, ...spellings: string[]]> = {
  kal: ['tomorrow', 'कल', 'काल'],
  me: ['in', 'में', 'मे'],
  ka: ['of', 'का'],
  tha: ['was', 'था'],
  kya: ['what', 'क्या'],
  haal: [null, 'हाल', 'हॉल'],
  hai: ['is', 'है'],
  kahan: ['where', 'कहाँ'],
};

function typeOf(word: string): EntityType | undefined {
  if (word === 'Delhi') return 'location';
  return /^(Modi|Name\d+)$/.test(word) ? 'person' : undefined;
}

function labelOf(word: string) {
  const type = typeOf(word);
  if (type) return nameLabel(type, false);
  if (word === 'officela') return 'MIX_en-ta';
  if (Object.hasOwn(HINDI, word)) return 'hi';
  if (/^[a-z]+$/i.test(word)) return 'en';
  return /^\p{L}/u.test(word) ? 'O' : 'X';
}

function annotate(text: string): Annotation {
  const tokens = [...text.matchAll(/[\p{L}\p{M}\d]+|\S/gu)].map(({ 0: word, index: start }) => {
    return { text: word, start, end: start + word.length, label: labelOf(word), confidence: 0.9 };
  });
  const spoken = tokens.flatMap(({ label }) => labelLanguage(label) ?? []);
  const share = (code: string) => spoken.filter((each) => each === code).length / spoken.length;
  return {
    text,
    tokens,
    language: spoken.find((code) => code !== 'en') ?? spoken[0] ?? null,
    languages: Object.fromEntries(
      [...new Set(spoken)].sort((a, b) => share(b) - share(a)).map((code) => [code, share(code)]),
    ),
    mixingIndex: 0,
    entities: tokens.flatMap((span) => (typeOf(span.text) ? { ...span, type: typeOf(span.text)! } : [])),
  };
}

const entry = (word: string) => (Object.hasOwn(HINDI, word) ? HINDI[word] : undefined);
const rewrite = (text: string, change: (word: string) => string) => text.replaceAll(/[\p{L}\p{M}\d]+/gu, change);

/** Gives answers that no retraining changes, so that tests can pin the bot's exact words. */
export const scriptedAnalyzer: Analyzer = {
  annotate,
  transliterate(text, { language, all } = {}) {
    const native = (word: string) => {
      if (language && language !== 'hi' && (all || entry(word))) return `${language}(${word})`;
      return entry(word)?.[1] ?? (all ? `hi(${word})` : word);
    };
    const { tokens, languages } = annotate(text);
    return {
      text: rewrite(text, native),
      language: language ?? (languages.hi ? 'hi' : null),
      words: tokens.map((token) => ({
        ...token,
        native: native(token.text),
        alternatives: (entry(token.text)?.slice(2) ?? []) as string[],
      })),
    };
  },
  translate: (text) => ({
    text: rewrite(text, (word) => entry(word)?.[0] ?? word),
    method: 'gloss',
    words: annotate(text).tokens.map((token) => ({
      ...token,
      english: entry(token.text) ? entry(token.text)![0] : token.text,
    })),
  }),
  classify(text) {
    const isQuestion = text.includes('kahan');
    return { type: isQuestion ? 'LOC' : 'MISC', confidence: isQuestion ? 0.96 : 0.4, scores: {}, isQuestion };
  },
  languages: () => ['en', 'hi'],
  versions: () => ({}),
};

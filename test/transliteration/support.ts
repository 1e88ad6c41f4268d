import type { Annotation } from '../../models/annotation.ts';
import { createTransliterator, type TransliterateOptions } from '../../models/transliteration/transliterator.ts';
import { openWeights } from '../../models/weights-source.ts';

let annotation: Annotation;

export const transliterator = createTransliterator({ weights: openWeights(), annotate: () => annotation });

const TYPES = { P: 'person', L: 'location', O: 'organization' } as const;

/**
 * Transliterates with the shipped weights and given labels, so that the tagger's choices do not matter. A word has the
 * message's language unless it is written `word/label`, and neighbours with one name label are one name.
 */
export function withLabels(language: string | null, marked: string, options?: TransliterateOptions) {
  const words = marked.split(' ').map((word) => word.split('/'));
  const text = words.map(([word]) => word).join(' ');
  let start = 0;
  const tokens = words.map(([word, label = language!]) => {
    const token = { text: word, start, end: start + word.length, label, confidence: 1 };
    start = token.end + 1;
    return token;
  });
  const entities = tokens.flatMap(({ label, start }, at) => {
    if (!label.startsWith('NE') || tokens[at - 1]?.label === label) return [];
    const after = tokens.findIndex((token, index) => index > at && token.label !== label);
    const { end } = tokens.at(after < 0 ? -1 : after - 1)!;
    const type = TYPES[label[3] as keyof typeof TYPES] ?? 'location';
    return [{ text: text.slice(start, end), start, end, type, confidence: 1 }];
  });
  annotation = { text, language, languages: language ? { [language]: 1 } : {}, mixingIndex: 0, tokens, entities };
  return transliterator.transliterate(text, options);
}

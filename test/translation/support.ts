import { openWeights } from '../../models/weights-source.ts';
import { createGlosser } from '../../models/translation/glosser.ts';
import { createTransliterator } from '../../models/transliteration/transliterator.ts';
import type { Annotation } from '../../models/annotation.ts';

export const weights = openWeights();

/** Glosses with the shipped tables and given labels, so that no test here depends on the tagger's choices. */
export function glossLabelled(text: string, labels: string) {
  const given = labels.split(' ');
  const tokens = [...text.matchAll(/[\p{L}\p{M}\d\u200d]+|\S/gu)].map(({ 0: word, index }, at) => ({
    text: word,
    start: index,
    end: index + word.length,
    label: given[at] ?? given.at(-1)!,
    confidence: 1,
  }));
  const annotate = (): Annotation => ({
    text,
    language: given[0],
    languages: {},
    mixingIndex: 0,
    tokens,
    entities: [],
  });
  const transliterator = createTransliterator({ weights, annotate });
  return createGlosser({ weights, annotate, transliterator }).translate(text);
}

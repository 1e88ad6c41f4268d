import type { ReaderStages } from '../../models/questions/terms.ts';
import { createGlosser } from '../../models/translation/glosser.ts';
import { createTransliterator } from '../../models/transliteration/transliterator.ts';
import type { WeightsSource } from '../../models/weights-source.ts';
import { createAnnotator } from '../../models/words/annotator.ts';

/** The models that a question passes through before it is classified. */
export function openStages(weights: WeightsSource): ReaderStages {
  const { annotate } = createAnnotator(weights, []);
  const transliterator = createTransliterator({ weights, annotate });
  return { annotate, glosser: createGlosser({ weights, annotate, transliterator }) };
}

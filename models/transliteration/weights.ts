import type { IndianLanguage } from '../languages.ts';
import type { Weights } from '../weights-file.ts';
import type { Chunks } from './graphones.ts';
import type { KnownWordArrays } from './known-words.ts';
import type { LexiconArrays } from './lexicon.ts';
import type { NgramArrays } from './ngram-model.ts';
import type { RankerArrays } from './ranker.ts';

/** All that is learnt for one language. */
export interface SpellerParts {
  readonly chunks: Chunks;
  readonly joint: NgramArrays;
  readonly letters: NgramArrays;
  readonly lexicon: LexiconArrays;
  readonly ranker: RankerArrays;
  readonly known: KnownWordArrays;
  readonly context: { readonly weights: Int8Array; readonly register: Int8Array };
}

export const modelName = (language: IndianLanguage): string => `transliteration-${language}`;

/** A weights file has one level of arrays, so they are named `part.array`. */
export function toWeights({ chunks, ...parts }: SpellerParts): Weights {
  const named = Object.entries(parts).flatMap(([part, arrays]) =>
    Object.entries(arrays).map(([name, array]) => [`${part}.${name}`, array]),
  );
  return { meta: { chunks }, arrays: Object.fromEntries(named) };
}

export function fromWeights({ meta, arrays }: Weights): SpellerParts {
  const parts: Record<string, Record<string, unknown>> = {};
  for (const [path, array] of Object.entries(arrays)) {
    const [part, name] = path.split('.');
    (parts[part] ??= {})[name] = array;
  }
  return { ...(meta as object), ...parts } as unknown as SpellerParts;
}

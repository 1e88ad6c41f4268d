import { stemmer } from 'stemmer';
import type { EntityType } from '../../models/annotation.ts';

// The paper prints only seven of its keywords, which come first here. The rest are model-written in their spirit.
const KEYWORDS: readonly [EntityType, string][] = [
  [
    'person',
    'born education president he she his her died career married actor player politician writer singer served',
  ],
  ['location', 'place nation city town village district state country river population located capital region area km'],
  ['organization', 'party company founded organization headquarters club team school university firm members band'],
];

const STEMS = KEYWORDS.map(([type, words]) => ({ type, stems: new Set(words.split(' ').map(stemmer)) }));

/** The method of Shah et al. (FIRE 2015): the type with most keywords, if it is ahead by `margin`. */
export function typeByKeywords(lead: string, margin: number): EntityType {
  const words = (lead.toLowerCase().match(/[a-z]+/g) ?? []).map(stemmer);
  const [first, second] = STEMS.map(({ type, stems }) => ({
    type,
    count: words.filter((word) => stems.has(word)).length,
  })).sort((a, b) => b.count - a.count);
  return first.count > 0 && first.count - second.count >= margin ? first.type : 'other';
}

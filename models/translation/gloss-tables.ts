import { openStringTable, type StringTableArrays } from '../text/string-table.ts';
import type { NumberArray, Weights } from '../weights-file.ts';
import type { EndingRules, Find } from './endings.ts';
import type { GrammarRules } from './grammar.ts';

/** Words are listed three ways: by exact Roman spelling, by sound key, and in their own script. */
export type TableName = 'roman' | 'sound' | 'native';

export type TableArrays<Name extends TableName> = StringTableArrays<Name> &
  Readonly<Record<`${Name}Glosses`, NumberArray>>;

export interface GlossMeta {
  readonly grammar: GrammarRules;
  /** The first rows of the Roman table are the everyday vocabulary; this many. */
  readonly everydayRows: number;
  readonly soundEndings: EndingRules;
  readonly nativeEndings: EndingRules;
}

export type GlossWeights = Weights<
  GlossMeta,
  StringTableArrays<'english'> & TableArrays<'roman'> & TableArrays<'sound'> & TableArrays<'native'>
>;

export interface GlossTables extends Readonly<Record<TableName, Find>> {
  /** The part of the Roman table that holds function words and other everyday words. */
  readonly everyday: Find;
  isEnglish(word: string): boolean;
}

export const glossModelName = (language: string): string => `translation-${language}`;

export function openGlossTables({ meta, arrays }: GlossWeights): GlossTables {
  const english = openStringTable('english', arrays);

  function open(name: TableName, rows = Infinity): Find {
    const words = openStringTable(name, arrays);
    const glosses = arrays[`${name}Glosses`];
    return (word) => {
      const row = words.find(word);
      return row < 0 || row >= rows ? undefined : english.at(glosses[row]);
    };
  }

  return {
    roman: open('roman'),
    everyday: open('roman', meta.everydayRows),
    sound: open('sound'),
    native: open('native'),
    isEnglish: (word) => english.find(word) >= 0,
  };
}

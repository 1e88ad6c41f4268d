import { INDIAN_LANGUAGES } from '../../models/languages.ts';
import { type Corpora, writtenData } from '../corpora.ts';

/** For each language, the commonest native spelling of each Roman one. */
export type NativeForms = ReadonlyMap<string, ReadonlyMap<string, string>>;

export function nativeForms(corpora: Corpora): NativeForms {
  return new Map(
    INDIAN_LANGUAGES.map((language) => {
      const frequency = new Map(
        corpora.table(`frequencies/${language}.tsv`).map(([word, count]) => [word, Number(count)]),
      );
      const forms = new Map<string, string>();
      const pairs = [
        ...corpora.table(`transliteration/words-${language}.train.tsv`),
        ...corpora.sentences(`transliteration/sentences-${language}.train.conll`).flat(),
      ];
      for (const [roman, native] of pairs) {
        const rival = forms.get(roman.toLowerCase());
        if (!/^[\u0900-\u0d7f\u200c\u200d]+$/.test(native)) continue;
        if (rival === undefined || (frequency.get(native) ?? 0) > (frequency.get(rival) ?? 0))
          forms.set(roman.toLowerCase(), native);
      }
      for (const [native, spellings] of writtenData(`vocabulary/${language}.tsv`).reverse()) {
        if (!native.includes(' ')) for (const roman of spellings.split(' ')) forms.set(roman, native);
      }
      return [language, forms];
    }),
  );
}

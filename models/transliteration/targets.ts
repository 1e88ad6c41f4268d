import { type Annotation, bareName, type Entity, type Token } from '../annotation.ts';
import { isNameLabel, labelLanguage } from '../labels.ts';
import { INDIAN_LANGUAGES, type IndianLanguage, isIndianLanguage } from '../languages.ts';

/** The language to write each token in, or undefined to leave it. */
export type Targets = readonly (IndianLanguage | undefined)[];

export type Name = Pick<Entity, 'text' | 'type'>;

/** The language of a word or of its ending, where that is Indian. */
function ownLanguage(label: string): IndianLanguage | undefined {
  const code = isNameLabel(label) ? label.slice('NE_'.length) : labelLanguage(label);
  return isIndianLanguage(code) ? code : undefined;
}

/** The message's language if it is Indian, else the Indian one with most words, else Hindi. */
export function mainIndianLanguage({ language, languages }: Annotation): IndianLanguage {
  if (isIndianLanguage(language)) return language;
  return INDIAN_LANGUAGES.filter((code) => languages[code] > 0).sort((a, b) => languages[b] - languages[a])[0] ?? 'hi';
}

/** Every token, in its own language if that is Indian, unless one is `given`. */
export function allTargets(annotation: Annotation, given: IndianLanguage | undefined): Targets {
  const main = mainIndianLanguage(annotation);
  return annotation.tokens.map(({ label }) => given ?? ownLanguage(label) ?? main);
}

/** Abbreviations, and brands that show by their capitals: "BJP", "PayPal". */
const staysRoman = ({ label, text }: Token): boolean => label.endsWith('A') || /[a-z][A-Z]/.test(text);

/** The Indian words, and the Indian names of an Indian-language message. */
export function indianTargets(
  { tokens, entities, language }: Annotation,
  given: IndianLanguage | undefined,
  isIndian: (name: Name) => boolean,
): Targets {
  const host = language ?? given;
  const ofNames = isIndianLanguage(host) ? host : undefined;
  let next = 0;
  let verdict: boolean | undefined;
  const isConverted = (token: Token): boolean => {
    if (staysRoman(token)) return false;
    for (; next < entities.length && entities[next].end <= token.start; next++) verdict = undefined;
    const entity = entities.at(next);
    if (entity === undefined || entity.start > token.start) return isIndian({ text: token.text, type: 'other' });
    return (verdict ??= isIndian({ text: bareName(entity), type: entity.type }));
  };
  return tokens.map((token) => {
    const isName = isNameLabel(token.label);
    const target = ownLanguage(token.label) ?? (isName ? ofNames : undefined);
    return target !== undefined && (!isName || isConverted(token)) ? (given ?? target) : undefined;
  });
}

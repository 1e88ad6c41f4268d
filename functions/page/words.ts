import type { Annotation, Entity, EntityType, Token } from '../../models/annotation.ts';
import { labelLanguage } from '../../models/labels.ts';
import { languageName } from '../../models/languages.ts';
import { element, percent, withShare } from './dom.ts';

export const TYPE_NAMES: Readonly<Record<EntityType, string>> = {
  person: 'person',
  location: 'place',
  organization: 'organisation',
  other: 'name',
};

/** The class that gives a language its colour. */
export const tint = (language: string): string => `tint tint-${language}`;

function labelled(className: string, text: string, label: string, title: string): HTMLElement {
  return element('li', { className, title }, element('bdi', {}, text), ' ', element('small', {}, label));
}

function word({ text, label, confidence }: Token): HTMLElement {
  const language = labelLanguage(label);
  if (language === null) return labelled('plain', text, '', 'Not a word of any language');
  const languages = label.replace('MIX_', '').split('-');
  const title = `${languages.map(languageName).join(' with an ending from ')}, ${percent(confidence)} sure`;
  return labelled(tint(language), text, label === 'O' ? 'other' : languages.join(' + '), title);
}

function name({ text, type, confidence }: Entity): HTMLElement {
  return labelled('name', text, TYPE_NAMES[type], `A name, ${percent(confidence)} sure`);
}

/** One item for each name, however many tokens it has, and one for each other token. */
function items({ tokens, entities }: Annotation): HTMLElement[] {
  let next = 0;
  return tokens.flatMap((token) => {
    const entity = entities.at(next);
    if (entity === undefined || token.start < entity.start) return word(token);
    if (token.end < entity.end) return [];
    next++;
    return name(entity);
  });
}

const byShare = ({ languages }: Annotation): [string, number][] =>
  Object.entries(languages).sort(([, a], [, b]) => b - a);

function legend(annotation: Annotation): HTMLElement {
  const entries = byShare(annotation).map(([language, share]) =>
    element(
      'li',
      {},
      element('small', { className: tint(language) }, language === 'O' ? 'other' : language),
      ` ${languageName(language)} `,
      element('b', {}, percent(share)),
    ),
  );
  const names = annotation.entities.length > 0 && element('li', {}, element('u', {}, 'Names'), ' are underlined');
  const index = element(
    'li',
    { className: 'index', title: '0 for one language; 50 for two in equal shares' },
    'Mixing index ',
    element('b', {}, String(Math.round(annotation.mixingIndex))),
  );
  return element('ul', { className: 'legend', ariaLabel: 'Legend' }, ...entries, names, index);
}

export function wordsView(annotation: Annotation): HTMLElement[] {
  const words = element('ol', { className: 'tokens' }, ...items(annotation));
  const shares = byShare(annotation).map(([language, share]) =>
    withShare(element('span', { className: tint(language), title: languageName(language) }), share),
  );
  if (shares.length === 0) return [words];
  return [words, element('div', { className: 'shares', ariaHidden: 'true' }, ...shares), legend(annotation)];
}

/** "Hindi mixed with English". */
export function summary(annotation: Annotation): string {
  const { language } = annotation;
  if (language === null) return 'No words of any language';
  const main = language === 'O' ? 'A language that Khichdi does not know' : languageName(language);
  const others = byShare(annotation).flatMap(([other]) => (other === language ? [] : languageName(other)));
  return others.length === 0 ? main : `${main} mixed with ${new Intl.ListFormat('en-IN').format(others)}`;
}

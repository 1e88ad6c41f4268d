import { VIA_NAMES } from '../../lookup/vias.ts';
import type { Annotation, Entity } from '../../models/annotation.ts';
import { ANSWER_TYPES } from '../../models/questions/answer-types.ts';
import type { Classification } from '../../models/questions/classifier.ts';
import type { Translation } from '../../models/translation/glosser.ts';
import type { TransliteratedWord, Transliteration } from '../../models/transliteration/transliterator.ts';
import { copyOnClick, element, note, percent, withShare } from './dom.ts';
import { TYPE_NAMES } from './words.ts';

/** A word that turns into its next spelling when pressed. */
function spellingButton({ text, native, alternatives }: TransliteratedWord): Node | string {
  const spellings = [...new Set([native, ...alternatives])];
  if (spellings.length === 1) return native;
  const title = `${text}: ${spellings.join(', ')}`;
  const button = element('button', { type: 'button', className: 'spelling', title }, native);
  button.addEventListener('click', () => {
    button.textContent = spellings[(spellings.indexOf(button.textContent) + 1) % spellings.length];
  });
  return button;
}

export function scriptView({ text, language, words }: Transliteration, input: string): HTMLElement[] {
  if (text === input) return [note('Nothing here needs another script.')];
  const line = element('p', { className: 'large', lang: language ?? '' });
  let done = 0;
  for (const word of words) {
    line.append(input.slice(done, word.start), spellingButton(word));
    done = word.end;
  }
  line.append(input.slice(done));
  const hint = note(line.childElementCount > 0 ? 'Press a word for its other spellings.' : '');
  const copy = copyOnClick(element('button', { type: 'button' }, 'Copy text'), line);
  return [line, element('div', { className: 'foot' }, hint, copy)];
}

export function englishView({ text, method, words, fallbackReason }: Translation): HTMLElement[] {
  const line = element('p', { className: 'large' }, text);
  if (method !== 'gloss') return [line, note(`Translated by ${VIA_NAMES[method]}.`)];
  const pairs = words
    .filter((word) => word.english !== word.text && /\p{L}/u.test(word.text))
    .map((word) => element('li', {}, element('bdi', {}, word.text), ' ', element('b', {}, word.english ?? '?')));
  return [
    line,
    ...(pairs.length > 0 ? [element('ul', { className: 'pairs' }, ...pairs)] : []),
    note(fallbackReason ?? 'A word-by-word gloss, in the order of the original.'),
  ];
}

function article({ link, linkStatus, linkError }: Entity): HTMLElement | undefined {
  if (linkStatus === undefined) return undefined;
  if (link === undefined) return note(linkError ?? 'No Wikipedia article was found for this name.');
  const href = /^https?:\/\//.test(link.url) ? link.url : undefined;
  return element(
    'div',
    { className: 'article' },
    element('a', { ...(href && { href }), target: '_blank', rel: 'noreferrer' }, link.title),
    element('p', {}, link.description),
    element('small', {}, 'From Wikipedia, CC BY-SA'),
  );
}

export function namesView({ entities }: Annotation): HTMLElement[] {
  if (entities.length === 0) return [note('No names in this message.')];
  const distinct = new Map(entities.map((entity) => [`${entity.type} ${entity.text}`, entity]));
  const rows = [...distinct.values()].map((entity) =>
    element(
      'li',
      {},
      element('bdi', {}, entity.stem ?? entity.text),
      ' ',
      element('small', { className: 'tag' }, TYPE_NAMES[entity.type]),
      article(entity),
    ),
  );
  return [element('ul', { className: 'names' }, ...rows)];
}

export function questionView({ type, scores, isQuestion }: Classification): HTMLElement[] {
  // An operator's own classes sort statements too.
  if (!isQuestion && Object.hasOwn(ANSWER_TYPES, type)) return [note('This does not read as a question.')];
  const likeliest = Object.entries(scores)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 3)
    .map(([name, score]) =>
      element(
        'li',
        { title: ANSWER_TYPES[name] ?? name },
        element('code', {}, name),
        withShare(element('span', { className: 'meter' }), score),
        element('span', {}, percent(score)),
      ),
    );
  return [
    element('p', { className: 'large answer' }, ANSWER_TYPES[type] ?? type),
    element('ul', { className: 'scores' }, ...likeliest),
  ];
}

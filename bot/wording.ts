import { bold, code, type FmtString, fmt, italic, join, link } from 'telegraf/format';
import { VIA_NAMES } from '../lookup/vias.ts';
import { type Annotation, bareName, type Entity, type EntityType, type Token } from '../models/annotation.ts';
import { capitalized } from '../models/capitalized.ts';
import { isNameLabel, labelLanguage } from '../models/labels.ts';
import { languageName } from '../models/languages.ts';
import { ANSWER_TYPES } from '../models/questions/answer-types.ts';
import type { Classification } from '../models/questions/classifier.ts';
import type { Translation } from '../models/translation/glosser.ts';
import { clip } from './fit.ts';
import { count, listed, NO_WORDS } from './texts.ts';

// What keeps a reply to about one screen of a phone.
const STRETCHES_LENGTH = 120;
export const SCRIPT_LENGTH = 500;
const WORD_LENGTH = 24;
const NAME_LENGTH = 50;
const DESCRIPTION_LENGTH = 250;
const NAMES_LISTED = 8;
// With these lengths, a full list still fits one message.
const WORDS_LISTED = 60;
const MEANING_LENGTH = 3500;
const SURE = 0.6;

const TYPE_WORDS: Readonly<Record<EntityType, string>> = {
  person: 'person',
  location: 'place',
  organization: 'organisation',
  other: 'other name',
};

type Line = string | FmtString | false | undefined;

export function lines(parts: readonly Line[], separator = '\n'): FmtString {
  return join(
    parts.filter((part): part is string | FmtString => Boolean(part)),
    separator,
  );
}

const labelled = (label: string, content: string | FmtString): FmtString => fmt`${bold(`${label}:`)} ${content}`;

const percent = (share: number): string => (share < 0.005 ? 'under 1%' : `${Math.round(share * 100)}%`);
const oneLine = (text: string, length: number): string => clip(text.replaceAll(/\s+/g, ' '), length);

/** "Hindi 80% and English 20%". */
function languagesLine(languages: Annotation['languages']): Line {
  const [main, ...others] = Object.entries(languages);
  if (main === undefined) return undefined;
  const [first] = main;
  if (others.length === 0) return labelled('Language', first === 'O' ? 'not one that I know' : languageName(first));
  // The largest takes what rounding leaves, so that the shares add up.
  const rest = others.reduce((left, [, share]) => left - Math.round(share * 100), 100) / 100;
  const shares = [[first, rest] as const, ...others];
  return labelled(
    'Languages',
    listed(shares.map(([language, share]) => `${languageName(language)} ${percent(share)}`)),
  );
}

/** The runs of words in each language. Names and punctuation inside a run stay in it. */
function stretchLines({ text, tokens, languages }: Annotation): Line[] {
  const runs: { language: string; start: number; end: number }[] = [];
  for (const { label, start, end } of tokens) {
    const language = labelLanguage(label);
    const last = runs.at(-1);
    if (last?.language === language) last.end = end;
    else if (language !== null) runs.push({ language, start, end });
  }
  if (runs.length < 2) return [];
  return Object.keys(languages).map((language) => {
    const stretches = runs.filter((run) => run.language === language).map(({ start, end }) => text.slice(start, end));
    return `• ${capitalized(languageName(language))}: ${oneLine(stretches.join(' / '), STRETCHES_LENGTH)}`;
  });
}

const nameOf = (entity: Entity): string => oneLine(bareName(entity), NAME_LENGTH);

/** The first mention of each name. */
export function distinctNames(entities: readonly Entity[]): Entity[] {
  const names = entities.map((entity) => bareName(entity).toLowerCase());
  return entities.filter((_, at) => names.indexOf(names[at]) === at);
}

function namesLine(entities: readonly Entity[]): Line {
  const names = distinctNames(entities).map((entity) => `${nameOf(entity)} (${TYPE_WORDS[entity.type]})`);
  if (names.length === 0) return undefined;
  const more = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : '';
  return labelled(names.length === 1 ? 'Name' : 'Names', names.slice(0, NAMES_LISTED).join(', ') + more);
}

const answerType = ({ type }: Classification): string => ANSWER_TYPES[type] ?? type;

export interface Findings {
  readonly annotation: Annotation;
  /** The text in its own script, where that differs. */
  readonly native?: string;
  readonly classification?: Classification;
}

/** The reply to a plain message: only the lines that have something to say. */
export function overview({ annotation, native, classification }: Findings): string | FmtString {
  const reply = lines([
    languagesLine(annotation.languages),
    ...stretchLines(annotation),
    namesLine(annotation.entities),
    // As `code`, the text is copied by a tap, and Telegram makes no link or mention of any part of it.
    native !== undefined && labelled('In its own script', code(clip(native, SCRIPT_LENGTH))),
    classification?.isQuestion && labelled('Asks for', answerType(classification)),
  ]);
  return reply.text ? reply : NO_WORDS;
}

function labelInWords({ label, start }: Token, entities: readonly Entity[]): string {
  if (label === 'X') return 'no language';
  if (label.startsWith('MIX_')) {
    const [root, ending] = label.slice('MIX_'.length).split('-');
    return `${languageName(root)} + ${languageName(ending)} ending`;
  }
  if (!isNameLabel(label)) return languageName(label);
  const entity = entities.find((name) => name.start <= start && start < name.end);
  return entity === undefined || entity.type === 'other' ? 'name' : `name (${TYPE_WORDS[entity.type]})`;
}

export function wordByWord({ tokens, entities }: Annotation): string | FmtString {
  const words = tokens.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  if (words.length === 0) return NO_WORDS;
  const rows = words.slice(0, WORDS_LISTED).map((word) => {
    return fmt`${code(clip(word.text, WORD_LENGTH))} – ${labelInWords(word, entities)}, ${percent(word.confidence)}`;
  });
  const left = words.length - rows.length;
  return lines([
    bold('Word by word, and how sure I am'),
    ...rows,
    left > 0 && `…and ${count(left, 'more word')}. Send the text as a .txt file to get them all.`,
  ]);
}

export function meaning({ text, method, words, fallbackReason }: Translation): FmtString {
  if (method !== 'gloss') return labelled(VIA_NAMES[method], text);
  const unknown = words.filter((word) => word.english === null && /\p{L}/u.test(word.text)).map((word) => word.text);
  return lines([
    fallbackReason !== undefined && 'The translation service did not answer, so this is my own rough reading.',
    labelled('In English', clip(text, MEANING_LENGTH)),
    italic('Word for word, in the original order.'),
    unknown.length > 0 && `I don’t know: ${oneLine([...new Set(unknown)].join(', '), STRETCHES_LENGTH)}`,
  ]);
}

export function questionVerdict(classification: Classification): FmtString {
  const { confidence, isQuestion } = classification;
  const opening = isQuestion ? 'It' : 'That does not read like a question. If it is one, it';
  const verb = confidence < SURE ? 'may ask' : 'asks';
  return fmt`${opening} ${verb} for ${bold(answerType(classification))} (${percent(confidence)} sure).`;
}

/** A paragraph for each name: its article's title as a link, and its description. */
export function articles(entities: readonly Entity[], leftOut = 0): FmtString {
  const paragraphs = entities.map((entity) => {
    const name = nameOf(entity);
    if (entity.link === undefined) {
      const missing = entity.linkStatus === 'no-article';
      return labelled(
        name,
        missing ? 'I found no article that fits.' : 'Wikipedia is busy or out of reach. Try again soon.',
      );
    }
    const { title, url, description } = entity.link;
    const heading = link(clip(title, 2 * NAME_LENGTH), url);
    const isSame = title.toLowerCase() === name.toLowerCase();
    return lines([isSame ? heading : fmt`${name} → ${heading}`, oneLine(description, DESCRIPTION_LENGTH)]);
  });
  return lines([...paragraphs, leftOut > 0 && `…and ${count(leftOut, 'more name')}: ask with /who.`], '\n\n');
}

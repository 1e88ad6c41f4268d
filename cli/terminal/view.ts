import type { Result } from '../../files/jobs.ts';
import type { Annotation, Entity, Token } from '../../models/annotation.ts';
import { capitalized } from '../../models/capitalized.ts';
import { isNameLabel, labelLanguage } from '../../models/labels.ts';
import { languageName } from '../../models/languages.ts';
import { ANSWER_TYPES } from '../../models/questions/answer-types.ts';
import type { Classification } from '../../models/questions/classifier.ts';
import { printable } from './printable.ts';
import { createRuler } from './width.ts';

export const glossNote = 'This is a word-by-word gloss. For fluent English, add --via google or --via amazon.';

// Mid-tones of the 256-colour palette, which show on dark and light backgrounds alike.
const LANGUAGE_COLOURS: Readonly<Record<string, number>> = {
  en: 33,
  hi: 208,
  bn: 35,
  gu: 178,
  kn: 170,
  ml: 37,
  mr: 204,
  ta: 160,
  te: 99,
};
const OTHER_COLOUR = 137;
const BOLD = '1';
const DIM = '2';
const DEFAULT_COLUMNS = 80;

export interface Screen {
  readonly columns: number;
  readonly coloured: boolean;
  /** How many columns a text takes. */
  widthOf(this: void, text: string): number;
}

/** Draws results for standard output. `texts` are the messages to come, where they are known. */
export async function createView(texts?: readonly string[]): Promise<(result: Result) => string> {
  const { stdout, env } = process;
  const screen: Screen = {
    columns: stdout.columns || DEFAULT_COLUMNS,
    coloured: env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : stdout.isTTY && !env.NO_COLOR && env.TERM !== 'dumb',
    widthOf: await createRuler(texts),
  };
  return (result) => `${draw(result, screen).join('\n')}\n`;
}

export function draw(result: Result, screen: Screen): string[] {
  if ('tokens' in result) return drawAnnotation(result, screen);
  return 'type' in result ? [drawClassification(result, screen)] : result.text.split(/\r?\n/).map(printable);
}

function paint({ coloured }: Screen, style: string, text: string): string {
  return coloured ? `\x1b[${style}m${text}\x1b[0m` : text;
}

function styleOf(label: string): string {
  if (isNameLabel(label)) return BOLD;
  const language = labelLanguage(label);
  return language === null ? DIM : `38;5;${LANGUAGE_COLOURS[language] ?? OTHER_COLOUR}`;
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function drawAnnotation(annotation: Annotation, screen: Screen): string[] {
  const { tokens, entities } = annotation;
  const nameWidth = entities.reduce((widest, { text }) => Math.max(widest, screen.widthOf(printable(text))), 0);
  return [
    ...drawTokens(tokens, screen),
    drawLanguages(annotation, screen),
    ...entities.map((entity) => drawEntity(entity, nameWidth, screen)),
  ];
}

/** Pairs of lines, words above labels, each pair followed by a blank line. */
function drawTokens(tokens: readonly Token[], screen: Screen): string[] {
  const lines: string[] = [];
  let [words, labels, used] = ['', '', 0];
  const endPair = (): void => {
    if (used > 0) lines.push(words.trimEnd(), labels.trimEnd(), '');
    [words, labels, used] = ['', '', 0];
  };
  for (const { text, label } of tokens) {
    const word = printable(text);
    const wordWidth = screen.widthOf(word);
    const width = Math.max(wordWidth, label.length);
    if (used + width > screen.columns) endPair();
    words += paint(screen, styleOf(label), word) + ' '.repeat(width - wordWidth + 2);
    labels += paint(screen, styleOf(label), label) + ' '.repeat(width - label.length + 2);
    used += width + 2;
  }
  endPair();
  return lines;
}

function drawLanguages({ language, languages, mixingIndex }: Annotation, screen: Screen): string {
  if (language === null) return paint(screen, DIM, 'No language');
  const shares = Object.entries(languages).map(([code, share]) =>
    paint(screen, styleOf(code), `${code} ${percent(share)}`),
  );
  const name = capitalized(languageName(language));
  return `${paint(screen, BOLD, name)} (${shares.join(', ')}), mixing index ${Math.round(mixingIndex)}`;
}

function drawEntity({ text, type, link, linkStatus }: Entity, nameWidth: number, screen: Screen): string {
  const name = printable(text);
  const start = `  ${paint(screen, BOLD, name)}${' '.repeat(nameWidth - screen.widthOf(name))}  `;
  if (linkStatus === undefined) return start + type;
  const article = link
    ? `${printable(link.url)}  ${paint(screen, DIM, printable(link.description))}`
    : paint(screen, DIM, linkStatus === 'no-article' ? 'no article' : 'could not be looked up');
  return `${start}${type.padEnd('organization'.length)}  ${article}`;
}

function drawClassification({ type, confidence, isQuestion }: Classification, screen: Screen): string {
  const meaning = Object.hasOwn(ANSWER_TYPES, type) ? `${ANSWER_TYPES[type]}, ` : '';
  const details = `${meaning}${percent(confidence)} sure${isQuestion ? '' : '; it does not read as a question'}`;
  return `${paint(screen, BOLD, printable(type))}  ${paint(screen, DIM, details)}`;
}

import { type Annotation, bareName, type EntityType } from '../models/annotation.ts';
import { addCount, sum } from '../models/counting.ts';
import { labelLanguage } from '../models/labels.ts';
import { languageName } from '../models/languages.ts';

/** Past this many different names the rarer half is forgotten, so the counts of rare names are lower bounds. */
export const MAX_COUNTED_NAMES = 20_000;
const LONGEST_COUNTED_NAME = 100;
const LISTED_NAMES = 10;
const BAR_WIDTH = 20;

export interface NameCount {
  readonly name: string;
  readonly type: EntityType;
  count: number;
}

/** Counts that threads keep apart and then add up. */
export interface Tally {
  /** Messages that have a word of some language. */
  messages: number;
  mixedMessages: number;
  mixingSum: number;
  readonly labels: Map<string, number>;
  readonly answerTypes: Map<string, number>;
  names: Map<string, NameCount>;
}

export type Share = readonly [name: string, share: number];

export interface Summary {
  readonly words: number;
  /** Shares of the words other than names and X, by language code, largest first. */
  readonly languages: readonly Share[];
  /** The mean over the messages that have a language. */
  readonly mixingIndex: number;
  readonly mixedShare: number;
  readonly names: readonly NameCount[];
  /** For `classify`. */
  readonly answerTypes: readonly Share[];
}

export function emptyTally(): Tally {
  return { messages: 0, mixedMessages: 0, mixingSum: 0, labels: new Map(), answerTypes: new Map(), names: new Map() };
}

export function countMessage(tally: Tally, { language, mixingIndex, tokens, entities }: Annotation): void {
  if (language !== null) tally.messages++;
  if (mixingIndex > 0) tally.mixedMessages++;
  tally.mixingSum += mixingIndex;
  for (const { label } of tokens) addCount(tally.labels, label);
  for (const entity of entities) {
    const { type } = entity;
    const name = bareName(entity);
    if (name.length <= LONGEST_COUNTED_NAME)
      countName(tally, `${type} ${name.toLowerCase()}`, { name, type, count: 1 });
  }
}

function countName({ names }: Tally, key: string, found: NameCount): void {
  const known = names.get(key);
  // A copy, since a slice of a string would keep the whole block of the file that it came from.
  if (known === undefined) names.set(key, { ...found, name: Buffer.from(found.name).toString() });
  else known.count += found.count;
}

export function addTally(total: Tally, part: Tally): void {
  total.messages += part.messages;
  total.mixedMessages += part.mixedMessages;
  total.mixingSum += part.mixingSum;
  for (const [label, count] of part.labels) addCount(total.labels, label, count);
  for (const [type, count] of part.answerTypes) addCount(total.answerTypes, type, count);
  for (const [key, name] of part.names) countName(total, key, name);
  if (total.names.size <= MAX_COUNTED_NAMES) return;
  // The sort is stable, so reversing first lets a newcomer outlast an older name that is just as rare.
  const commonestFirst = [...total.names].reverse().sort(([, a], [, b]) => b.count - a.count);
  total.names = new Map(commonestFirst.slice(0, MAX_COUNTED_NAMES / 2));
}

function shares(counts: Map<string, number>): Share[] {
  const total = sum(counts.values());
  return [...counts].map(([name, count]): Share => [name, count / total]).sort((a, b) => b[1] - a[1]);
}

export function summarize(tally: Tally): Summary {
  const languages = new Map<string, number>();
  for (const [label, count] of tally.labels) {
    const language = labelLanguage(label);
    if (language !== null) addCount(languages, language, count);
  }
  const messages = Math.max(tally.messages, 1);
  return {
    words: sum(languages.values()),
    languages: shares(languages),
    mixingIndex: tally.mixingSum / messages,
    mixedShare: tally.mixedMessages / messages,
    names: [...tally.names.values()].sort((a, b) => b.count - a.count).slice(0, LISTED_NAMES),
    answerTypes: shares(tally.answerTypes),
  };
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function bars(title: string, rows: readonly Share[]): string[] {
  const bar = (share: number): string => '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  const lines = rows.map(([name, share]) => `  ${bar(share)} ${percent(share).padStart(6)}  ${name}`);
  return rows.length === 0 ? [] : [title, ...lines, ''];
}

/** Plain lines for a terminal or a chat. The names in them are users' text. */
export function summaryLines({ words, languages, mixingIndex, mixedShare, names, answerTypes }: Summary): string[] {
  const countWidth = String(names.at(0)?.count).length;
  const nameLines = names.map(({ name, type, count }) => `  ${String(count).padStart(countWidth)}  ${name} (${type})`);
  return [
    ...bars(
      `Languages of ${words.toLocaleString('en')} words`,
      languages.map(([code, share]) => [languageName(code), share]),
    ),
    ...bars('Answer types', answerTypes),
    `Mixing index ${mixingIndex.toFixed(1)}; ${percent(mixedShare)} of messages mix languages`,
    ...(names.length === 0 ? [] : ['', 'Commonest names', ...nameLines]),
  ];
}

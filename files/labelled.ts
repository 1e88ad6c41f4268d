import { createReadStream } from 'node:fs';
import { KhichdiError } from '../models/errors.ts';
import { formatOfName } from './formats.ts';
import { type Batches, collect } from './input/batches.ts';
import { foldName, matchingColumns } from './input/columns.ts';
import { conllFields, readConll } from './input/conll.ts';
import { readFire } from './input/fire.ts';
import { openLines } from './input/lines.ts';
import { detectFormat, openRows } from './input/open-rows.ts';
import { type Fault, isBlank, type Line, type Row } from './input/rows.ts';
import { fitRecord, openTable } from './input/table.ts';

export interface LabelledSentence {
  /** Where it starts in its file. */
  readonly line: number;
  readonly words: readonly string[];
  readonly labels: readonly string[];
}

export interface LabelledSentences {
  readonly sentences: readonly LabelledSentence[];
  /** A sentence for the user about each utterance that was left out, as its labels do not match its words. */
  readonly skipped: readonly string[];
}

export interface LabelledText {
  readonly line: number;
  readonly label: string;
  readonly text: string;
}

const LABEL_NAME = /^(label|class|category|intent|type|answer[ _]?type|tag|topic|target)s?$/;

export async function linesOf(path: string): Promise<Batches<Line>> {
  return (await openLines(createReadStream(path))).lines;
}

export function faultAt(path: string, line: number, { code, message }: Fault): KhichdiError {
  return new KhichdiError(code, { problem: `${path}, line ${line}:`, remedy: message, field: 'file', value: path });
}

async function collectSound<Item extends Pick<Line, 'line' | 'fault'>>(
  path: string,
  batches: Batches<Item>,
): Promise<Item[]> {
  const items = await collect(batches);
  for (const { line, fault } of items) if (fault) throw faultAt(path, line, fault);
  return items;
}

/** The messages of a file in any format that the jobs read, without the empty ones. */
export async function readSentences(path: string): Promise<string[]> {
  const { rows } = await openRows(await linesOf(path), path, {});
  return (await collectSound(path, rows)).map(({ text }) => text.trim()).filter((text) => text !== '');
}

/** Reads CoNLL (a word, then its label) or, given `annotationPath`, FIRE's pair of input and annotation files. */
export async function readLabelledSentences(path: string, annotationPath?: string): Promise<LabelledSentences> {
  const [format, lines] = await detectFormat(await linesOf(path), path);
  if ((format === 'fire') !== (annotationPath !== undefined)) {
    throw new KhichdiError('LABELS_MISSING', {
      problem: `${path} is ${format === 'fire' ? '' : 'not '}in FIRE's format, which keeps its labels in a second file.`,
      remedy: "Give FIRE's input and annotation files together, or one CoNLL file.",
      field: 'file',
      value: path,
    });
  }
  if (annotationPath === undefined) {
    const rows = await collectSound(path, readConll(lines).rows);
    return {
      sentences: rows.map((row) => conllSentence(path, row)).filter(({ words }) => words.length > 0),
      skipped: [],
    };
  }
  const utterances = await collect(readFire(lines).rows);
  return pairUp(path, utterances, await collect(readFire(await linesOf(annotationPath)).rows));
}

function conllSentence(path: string, { line, source = '' }: Row): LabelledSentence {
  const words: string[] = [];
  const labels: string[] = [];
  source.split('\n').forEach((text, index) => {
    const fields = conllFields(text);
    if (fields === undefined) return;
    if (fields.length < 2) {
      throw faultAt(path, line + index, {
        code: 'LABEL_MISSING',
        message: 'The word has no label. Write a word, a tab and its label.',
      });
    }
    words.push(fields[0]);
    labels.push(fields[1]);
  });
  return { line, words, labels };
}

function pairUp(path: string, utterances: readonly Row[], annotations: readonly Row[]): LabelledSentences {
  const idOf = ({ cells = [] }: Row): string => cells[0];
  const split = (text: string): string[] => (text === '' ? [] : text.split(' '));
  // An id may come twice in files that were joined, and then pairs up in order.
  const byId = new Map<string, Row[]>();
  for (const row of annotations) byId.set(idOf(row), []);
  for (const row of annotations.toReversed()) byId.get(idOf(row))?.push(row);
  const sentences: LabelledSentence[] = [];
  const skipped: string[] = [];
  for (const row of utterances) {
    const annotation = byId.get(idOf(row))?.pop();
    const words = split(row.text);
    const labels = split(annotation?.text ?? '');
    const where = `${path}, line ${row.line}: utterance ${idOf(row)}`;
    const fault = row.fault ?? annotation?.fault;
    if (fault) skipped.push(`${where} or its annotation is faulty. ${fault.message}`);
    else if (words.length !== labels.length)
      skipped.push(`${where} has ${words.length} words and ${labels.length} labels.`);
    else if (words.length > 0) sentences.push({ line: row.line, words, labels });
  }
  return { sentences, skipped };
}

const labelColumn = (cells: readonly string[]): number => cells.findIndex((cell) => LABEL_NAME.test(foldName(cell)));

/**
 * Reads a label and a text from each row of a CSV or TSV file. A header may name them (`label` or `intent`, `text` or
 * `question`, and the like). Otherwise the text is the longest column, and the label the one with the fewest values.
 */
export async function readLabelledTexts(path: string): Promise<LabelledText[]> {
  const table = await openTable(await linesOf(path), {
    usualDelimiter: formatOfName(path) === 'csv' ? ',' : '\t',
    isNamed: (cells) => labelColumn(cells) >= 0 && cells.length > 1,
    header: 'optional',
  });
  const records = (await collect(table.records))
    .filter(({ cells }) => !cells.every(isBlank))
    .map((record) => fitRecord(record, table, -1));
  const columns = table.columns.map((_, index) => records.map(({ cells }) => cells[index] ?? ''));
  // An empty "comment" or "tags" may stand beside the real text or label.
  const filledNames = table.columns.map((name, index) => (columns[index].every(isBlank) ? '' : name));
  const namedLabel = labelColumn(labelColumn(filledNames) >= 0 ? filledNames : table.columns);
  const namedText = matchingColumns(filledNames).at(0) ?? matchingColumns(table.columns).at(0);
  const textAt = namedText ?? largest(columns, namedLabel, (cells) => cells.join('').length);
  const labelAt = namedLabel >= 0 ? namedLabel : largest(columns, textAt, (cells) => -new Set(cells).size);
  const spelling = firstSpelling();
  const rows = records.map(({ line, cells, fault }) => {
    const [label, text] = [spelling(cells[labelAt] ?? ''), cells[textAt]?.trim()];
    if (fault) throw faultAt(path, line, fault);
    if (label && text) return { line, label, text };
    const message = `The row has no ${label ? 'text' : 'label'}. Give it both a label and a text, or remove it.`;
    throw faultAt(path, line, { code: 'LABEL_MISSING', message });
  });
  return namedLabel < 0 && startsWithHeadings(rows) ? rows.slice(1) : rows;
}

/** Its first cell may be a heading that we do not know. */
const isEmptyColumn = (cells: readonly string[]): boolean => cells.slice(cells.length > 2 ? 1 : 0).every(isBlank);

/** The position of the column with the largest measure, other than `taken`. Empty columns do not count. */
function largest(columns: readonly string[][], taken: number, measure: (cells: string[]) => number): number {
  const measures = columns.map((cells, index) =>
    index === taken || isEmptyColumn(cells) ? -Infinity : measure(cells),
  );
  return measures.findIndex((value, index) => index !== taken && value === Math.max(...measures));
}

/** "Refund" and "refund." are one class. */
export const labelKey = (label: string): string => foldName(label).replace(/\.$/, '');

/** Gives each class the spelling that came first. */
function firstSpelling(): (label: string) => string {
  const spellings = new Map<string, string>();
  return (label) => {
    const key = labelKey(label);
    if (!spellings.has(key)) spellings.set(key, label.trim());
    return spellings.get(key) ?? label;
  };
}

/** Headings that we do not know show as one word of text under a label that no other row has. */
function startsWithHeadings([first, ...rest]: readonly LabelledText[]): boolean {
  return rest.length > 0 && !/\s/.test(first.text) && rest.every(({ label }) => label !== first.label);
}

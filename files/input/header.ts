import { DELIMITER_LINE, DELIMITERS } from './columns.ts';
import { type Dialect, recordAssembler, type TableRecord, usedWidth } from './records.ts';
import { isBlank, type Line } from './rows.ts';

const MOST_NOTES = 10;

/** Whether a row holds the name of a column that the caller is after. */
export type NameTest = (cells: readonly string[]) => boolean;

export interface TableShape {
  readonly dialect: Dialect;
  /** The first records that are not empty. */
  readonly sample: readonly TableRecord[];
  /** Where the table has no header, its first full row. An empty file has none. */
  readonly header?: TableRecord;
}

/** Reads the first lines with each delimiter, and keeps the reading that most looks like a table. */
export function findShape(head: readonly Line[], usualDelimiter: string, isNamed: NameTest): TableShape {
  const stated = DELIMITER_LINE.exec(head[0]?.text ?? '')?.[1];
  const shapes = (stated === undefined ? [...new Set([usualDelimiter, ...DELIMITERS])] : [stated]).map((delimiter) => {
    const lines = head.slice(stated === undefined ? 0 : 1);
    const plain = shapeWith(lines, { delimiter }, isNamed);
    const padded = shapeWith(lines, { delimiter, padded: true }, isNamed);
    const headerText = lines.find(({ line }) => line === padded.header?.line)?.text ?? '';
    const isPadded = headerText.includes(`${delimiter} `) && !new RegExp(`[${delimiter}]\\S`).test(headerText);
    return isPadded && score(padded, isNamed) > 1 ? padded : plain;
  });
  return shapes.reduce((best, shape) => (score(shape, isNamed) > score(best, isNamed) ? shape : best));
}

function shapeWith(lines: readonly Line[], dialect: Dialect, isNamed: NameTest): TableShape {
  const sample: TableRecord[] = [];
  const assembler = recordAssembler(dialect, (record) => filled(record) > 0 && sample.push(record));
  for (const line of lines) assembler.push(line);
  assembler.end?.();
  return { dialect, sample, header: findHeader(sample, isNamed) };
}

function score({ sample, header }: TableShape, isNamed: NameTest): number {
  if (header === undefined) return 0;
  const named = isNamed(header.cells);
  if (header.cells.length === 1) return named ? 0.6 : 0.3;
  return agreement(sample.slice(sample.indexOf(header)), header) + Number(named);
}

const filled = ({ cells }: TableRecord): number => cells.filter((cell) => !isBlank(cell)).length;

/** The share of the records that are as wide as the header, with or without the empty cells that end them. */
function agreement(records: readonly TableRecord[], header: TableRecord): number {
  const used = usedWidth(header.cells);
  const agrees = ({ cells }: TableRecord): boolean =>
    cells.length === header.cells.length || (used > 1 && usedWidth(cells) === used);
  return records.filter(agrees).length / records.length;
}

/** The commonest of the numbers, and the largest of those that are equally common. */
function commonest(numbers: readonly number[]): number {
  const times = (value: number): number => numbers.filter((other) => other === value).length;
  return [...new Set(numbers)].sort((a, b) => times(b) - times(a) || b - a)[0];
}

/** Passes over titles and notes, which fill fewer cells than the rows do, or hold a date or a label and its value. */
function findHeader(records: readonly TableRecord[], isNamed: NameTest): TableRecord | undefined {
  const usual = commonest(records.map(filled));
  const full = records.filter((record) => filled(record) >= Math.max(usual, 2));
  const wordy = full.find(({ cells }) => !cells.some((cell) => /^\s*\d|:\s*$/.test(cell)));
  const named = records.slice(0, wordy && records.indexOf(wordy) + 1).filter(({ cells }) => isNamed(cells));
  const best = named.toSorted((a, b) => filled(b) - filled(a)).at(0);
  if (best === undefined) return usual > 1 ? unusualHeader(records, full[0], isNamed) : records[0];
  if (wordy === undefined || filled(best) > 1 || isBlank(best.cells[0])) return best;
  // A lone "Comments" heads a single column, unless what follows it is plainly a table.
  const below = records.slice(records.indexOf(best) + 1);
  const isTitle =
    below.length > 1 && agreement(below, wordy) > 0.9 && !wordy.cells.some((cell) => cell.startsWith(' '));
  return isTitle ? wordy : best;
}

/** The first full row, unless it is a note that an empty line parts from the header, or data under an unnamed index. */
function unusualHeader(records: readonly TableRecord[], firstFull: TableRecord, isNamed: NameTest): TableRecord {
  const afterGap = records
    .slice(0, MOST_NOTES + 1)
    .find(({ line, cells }, index) => index > 0 && line > records[index - 1].line + 1 && isNamed(cells));
  const above = records[records.indexOf(firstFull) - 1];
  const hasIndex = above !== undefined && isBlank(above.cells[0]) && filled(above) === firstFull.cells.length - 1;
  return afterGap ?? (hasIndex ? above : firstFull);
}

import { type Format, formatOfName } from '../formats.ts';
import { type Batches, peekItems } from './batches.ts';
import { DELIMITER_LINE, DELIMITERS, matchingColumns } from './columns.ts';
import { isConllLine, readConll } from './conll.ts';
import { isJsonObject, readJsonLines } from './json-lines.ts';
import { isBlank, type Line, type Rows } from './rows.ts';
import type { TableOptions } from './table.ts';

export interface RowOptions extends TableOptions {
  readonly inputFormat?: Format;
  readonly format?: Format;
}

const MOST_LEADING_BLANKS = 1000;

/** The format that a file's name states or, for `.txt` and names that say nothing, that its first line shows. */
export async function detectFormat(source: Batches<Line>, name = ''): Promise<[Format, Batches<Line>]> {
  const named = formatOfName(name);
  if (named !== undefined && named !== 'text') return [named, source];
  const [head, lines] = await peekItems(source, ({ line, text }) => !isBlank(text) || line > MOST_LEADING_BLANKS);
  return [formatOfLine(head.at(-1)?.text ?? ''), lines];
}

function formatOfLine(text: string): Format {
  if (/^\s*<(\?xml\s|data[\s>]|utterance[\s>])/i.test(text)) return 'fire';
  if (isJsonObject(text)) return 'jsonl';
  if (isConllLine(text)) return 'conll';
  const isHeader = (delimiter: string): boolean => {
    const cells = text.replaceAll('"', '').split(delimiter);
    return cells.length > 1 && !text.includes(`${delimiter} `) && matchingColumns(cells).length > 0;
  };
  return DELIMITER_LINE.test(text) || DELIMITERS.some(isHeader) ? 'csv' : 'text';
}

export async function openRows(source: Batches<Line>, name: string | undefined, options: RowOptions): Promise<Rows> {
  const { inputFormat, column } = options;
  const [found, lines] = inputFormat === undefined ? await detectFormat(source, name) : [inputFormat, source];
  // Only a table has columns to choose from.
  const mayBeTable =
    inputFormat === undefined && (found === 'text' || (found === 'conll' && formatOfName(name ?? '') !== 'conll'));
  const format = mayBeTable && column !== undefined ? 'csv' : found;
  switch (format) {
    case 'text':
      return { layout: { format, columns: ['text'] }, rows: lines };
    case 'jsonl':
      return readJsonLines(lines, column, options.format === 'csv' || options.format === 'tsv');
    case 'conll':
      return readConll(lines);
    case 'fire':
      return (await import('./fire.ts')).readFire(lines);
    default:
      return (await import('./table.ts')).readTable(lines, format, options);
  }
}

import Papa from 'papaparse';
import type { Assembler, Emit } from './batches.ts';
import { type Fault, isBlank, type Line, MAX_RECORD_SIZE } from './rows.ts';

export interface Dialect {
  readonly delimiter: string;
  /** Whether spaces follow each delimiter, as in a table typed by hand. */
  readonly padded?: boolean;
  /** The number of columns, once the header is known. */
  readonly width?: number;
}

export interface TableRecord {
  readonly line: number;
  readonly cells: string[];
  readonly fault?: Fault;
}

/** The number of cells, less the empty ones at the end. */
export const usedWidth = (cells: readonly string[]): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

const UNCLOSED_QUOTE: Fault = {
  code: 'UNCLOSED_QUOTE',
  message: 'A cell opens with a quotation mark that is never closed. Close it, and double any inside the cell.',
};

interface Parsed {
  readonly cells: string[];
  /** `stray` is a quotation mark that CSV cannot explain, as in `"Sholay" dekhi kya`. */
  readonly quotes: 'closed' | 'open' | 'stray';
}

function createLineParser({ delimiter, padded }: Dialect): (text: string) => Parsed {
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const padding = new RegExp(`("[^"]*"?)|([${delimiter}]) +`, 'g');
  return (text) => {
    const { data, errors }: Papa.ParseResult<string[]> = parser.parse(
      `${padded ? text.replace(padding, '$1$2') : text}\n`,
      0,
      false,
    );
    const quotes = errors.length === 0 ? 'closed' : errors[0].code === 'MissingQuotes' ? 'open' : 'stray';
    const [cells] = data;
    // Papa leaves the doubled quotes of a cell that it could not finish.
    if (quotes === 'open') cells[cells.length - 1] = cells[cells.length - 1].replaceAll('""', '"');
    return { cells, quotes };
  };
}

/**
 * Joins lines into the records of a table. It parses a line at a time, so that a quote that is never closed spoils its
 * own line and not all those after it.
 */
export function recordAssembler(dialect: Dialect, emit: Emit<TableRecord>): Assembler<Line> {
  const { delimiter, width } = dialect;
  const parse = createLineParser(dialect);
  // Many programs write TSV with no quoting, and a cell never holds a tab.
  const isUnquotedRow = ({ text }: Line): boolean => delimiter === '\t' && text.split('\t').length === width;
  let open: { lines: Line[]; cells: string[]; size: number } | undefined;

  function emitAlone(source: Line, { cells, quotes }: Parsed): void {
    const unclosed = quotes === 'open' && !isUnquotedRow(source) ? UNCLOSED_QUOTE : undefined;
    emit({
      line: source.line,
      cells: quotes === 'closed' ? cells : source.text.split(delimiter),
      fault: source.fault ?? unclosed,
    });
  }

  function abandon(): void {
    for (const line of open?.lines ?? []) emitAlone(line, parse(line.text));
    open = undefined;
  }

  function start(line: Line): void {
    const parsed = parse(line.text);
    if (parsed.quotes === 'open') open = { lines: [line], cells: parsed.cells, size: line.text.length };
    else emitAlone(line, parsed);
  }

  function push(line: Line): void {
    if (open === undefined) return start(line);
    // With a quote before it, the line parses as the rest of the open cell.
    const { cells, quotes } = parse(`"${line.text}`);
    open.size += line.text.length + 1;
    if (quotes === 'stray' || open.size > MAX_RECORD_SIZE) {
      abandon();
      return start(line);
    }
    open.lines.push(line);
    open.cells[open.cells.length - 1] += cells[0];
    for (const cell of cells.slice(1)) open.cells.push(cell);
    if (quotes === 'open') return;
    if (width !== 1 && open.lines.every(isUnquotedRow)) return abandon();
    emit({ line: open.lines[0].line, cells: open.cells, fault: open.lines.find(({ fault }) => fault)?.fault });
    open = undefined;
  }

  return { push, end: abandon };
}

import { assemble, type Batches } from './batches.ts';
import { unreadable } from './bytes.ts';
import { type ColumnChoice, chooseColumn, MAX_COLUMNS, matchingColumns } from './columns.ts';
import { findShape, type NameTest } from './header.ts';
import { sampleLines } from './lines.ts';
import { type Dialect, recordAssembler, type TableRecord, usedWidth } from './records.ts';
import { type Fault, isBlank, type Line, type Row, type Rows } from './rows.ts';

const MOST_HELD_BLANKS = 1000;
const COUNT = /^\d[\d.,]*[km]?$/i;

export interface TableOptions {
  readonly column?: ColumnChoice;
  readonly header?: boolean;
}

export interface Table {
  readonly delimiter: string;
  readonly columns: readonly string[];
  /** The first records that are not empty. */
  readonly sample: readonly TableRecord[];
  /** The records below the header, of any width. */
  readonly records: Batches<TableRecord>;
}

/** `header` may be `optional`, for a table that has one only if `isNamed` finds it. */
export async function openTable(
  source: Batches<Line>,
  { usualDelimiter, isNamed, header }: { usualDelimiter: string; isNamed: NameTest; header: boolean | 'optional' },
): Promise<Table> {
  const [head, lines] = await sampleLines(source);
  const shape = findShape(head, usualDelimiter, (cells) => cells.length <= MAX_COLUMNS && isNamed(cells));
  const cells = shape.header?.cells ?? [];
  if (cells.length > MAX_COLUMNS) {
    throw unreadable(
      'TOO_MANY_COLUMNS',
      `The table has ${cells.length} columns, and the limit is ${MAX_COLUMNS}.`,
      'Remove those that you do not need.',
    );
  }
  const hasHeader = header === 'optional' ? isNamed(cells) : header;
  const dialect: Dialect = { ...shape.dialect, width: cells.length };
  const firstLine = hasHeader ? (shape.header?.line ?? Infinity) + 1 : (shape.sample.at(0)?.line ?? Infinity);
  const records = assemble<Line, TableRecord>(lines, (emit) =>
    recordAssembler(dialect, (record) => record.line >= firstLine && emit(record)),
  );
  const columns = hasHeader ? cells : cells.map((_, index) => `column_${index + 1}`);
  return {
    delimiter: dialect.delimiter,
    columns,
    sample: shape.sample.filter(({ line }) => line >= firstLine),
    records,
  };
}

export async function readTable(lines: Batches<Line>, format: 'csv' | 'tsv', options: TableOptions): Promise<Rows> {
  const table = await openTable(lines, {
    usualDelimiter: format === 'csv' ? ',' : '\t',
    isNamed: (cells) => matchingColumns(cells, options.column).length > 0,
    header: options.header ?? true,
  });
  const { delimiter, records } = table;
  const columns = table.columns.length > 0 ? table.columns : [String(options.column ?? 'text')];
  const position = chooseColumn(columns, options.column, (index) => {
    const values = table.sample.map(({ cells }) => cells[index] ?? '').filter((cell) => !isBlank(cell));
    return values.length === 0 || !values.every((cell) => COUNT.test(cell.trim()));
  });
  const toRow = (record: TableRecord): Row => {
    const { cells, fault } = fitRecord(record, table, position);
    return { line: record.line, text: cells[position] ?? '', cells, fault };
  };
  const rows = assemble<TableRecord, Row>(records, (emit) => {
    // Blank lines at the very end are no rows, so each waits for a row to follow it.
    const held: TableRecord[] = [];
    return {
      push(record) {
        held.push(record);
        const isBlankLine = columns.length > 1 && record.cells.length === 1 && isBlank(record.cells[0]);
        if (!isBlankLine || held.length > MOST_HELD_BLANKS) for (const each of held.splice(0)) emit(toRow(each));
      },
    };
  });
  return {
    layout: { format: delimiter === '\t' ? 'tsv' : 'csv', columns, column: columns[position], delimiter },
    rows,
  };
}

/** The record with no more cells than columns, and nothing lost. It must reach as far as the column at `needed`. */
export function fitRecord(record: TableRecord, { columns, delimiter }: Table, needed: number): TableRecord {
  const { line, cells } = record;
  const width = columns.length;
  if (cells.length === width) return record;
  if (cells.length < width) {
    const fault = cells.length <= needed && !cells.every(isBlank) ? wrongWidth(cells.length, width) : undefined;
    return { line, cells, fault: record.fault ?? fault };
  }
  const used = Math.max(width, usedWidth(cells));
  // With a single column, a comma can only be part of the text.
  const fault = used > width && width > 1 ? wrongWidth(used, width) : undefined;
  const last = cells.slice(width - 1, width === 1 && used > 1 ? undefined : used).join(delimiter);
  return { line, cells: [...cells.slice(0, width - 1), last], fault: record.fault ?? fault };
}

function wrongWidth(cells: number, columns: number): Fault {
  return {
    code: 'WRONG_CELL_COUNT',
    message: `The row has ${cells} ${cells === 1 ? 'cell' : 'cells'}, and the table ${columns} columns. Put quotation marks around a cell that holds a delimiter or a line break.`,
  };
}

import Papa from 'papaparse';
import { members } from '../input/json-lines.ts';
import { isBlank, type Row } from '../input/rows.ts';
import { addedColumns, ERROR_COLUMN, isReplaced, PREFIX } from './added-columns.ts';
import { describeFault, type Plan, type Writer } from './writer.ts';

/** Without it, Excel reads the file as Windows-1252. */
const BYTE_ORDER_MARK = '\ufeff';

/** A cell that a spreadsheet could run. A plain number is safe, and must stay a number. */
const FORMULA = /^(?![-+]\d[\d.,]*(?:e[-+]?\d+)?%?$|[-+]\.\d+$)(?:[\t\r]|\s*[-=+@＝＋－＠])/i;

/** Excel splits at the delimiter of its own locale, which could start a new cell at an "=" within ours. */
const ANY_DELIMITER = /[,;\t]/;

const OTHER_FIELDS = `${PREFIX}other_fields`;

export function tableWriter(plan: Plan): Writer {
  const { layout, format } = plan;
  const added = addedColumns(plan);
  const fromJson = layout.format === 'jsonl';
  const columns = fromJson ? [...layout.columns, OTHER_FIELDS] : layout.columns;
  const kept = columns.flatMap((name, index) => (isReplaced(added, name) ? [] : index));
  // Whoever saved semicolons has an Excel that expects them.
  const delimiter = format === 'tsv' ? '\t' : layout.delimiter === ';' ? ';' : ',';
  const needsQuotes = format === 'tsv' ? false : (cell: unknown) => ANY_DELIMITER.test(String(cell));
  const config = { delimiter, escapeFormulae: FORMULA, quotes: needsQuotes };
  const newline = format === 'tsv' ? '\n' : '\r\n';

  const write = (own: readonly string[], ours: readonly unknown[]): string =>
    Papa.unparse([[...kept.map((index) => own[index]), ...ours]], config) + newline;
  const cellsOf = (row: Row): readonly string[] =>
    fromJson ? jsonCells(row.source ?? '{}', layout.columns) : (row.cells ?? [row.text]);

  return {
    start: BYTE_ORDER_MARK + write(columns, [...added.map(({ name }) => name), ERROR_COLUMN]),
    row: (row, result) =>
      write(cellsOf(row), [...added.map((column) => (isBlank(row.text) ? '' : column.value(result))), '']),
    badRow: (row, fault) => write(cellsOf(row), [...added.map(() => ''), describeFault(fault)]),
  };
}

/** A cell for each column, and a last one for the fields that the first lines of the file did not have. */
function jsonCells(object: string, columns: readonly string[]): string[] {
  const fields = new Map(members(object));
  const cells = columns.map((name): string => {
    const value = fields.get(name) ?? 'null';
    fields.delete(name);
    if (value === 'null') return '';
    return value.startsWith('"') ? JSON.parse(value) : value;
  });
  const others = [...fields].map(([name, value]) => `${JSON.stringify(name)}:${value}`);
  return [...cells, others.length === 0 ? '' : `{${others.join(',')}}`];
}

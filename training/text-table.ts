type Cell = string | number;

/** Lines up rows for a terminal. The first column is set left, and the rest right. */
export function textTable(rows: readonly (readonly Cell[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const pad = (cell: Cell, column: number): string =>
    column === 0 ? String(cell).padEnd(widths[0]) : String(cell).padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}

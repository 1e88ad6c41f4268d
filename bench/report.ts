export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  /** A figure that does not apply is undefined. */
  readonly rows: readonly (readonly (string | number | undefined)[])[];
}

export type Target = { readonly name: string; readonly measured: number; readonly unit: '×' | ' MB' | '' } & (
  | { readonly atLeast: number }
  | { readonly atMost: number }
);

export interface Findings {
  readonly table?: Table;
  readonly targets?: readonly Target[];
}

/** Memory that ends within this factor of where it began counts as flat: garbage collection moves it that much. */
export const FLAT = 1.1;

const figure = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function markdown({ title, columns, rows }: Table): string {
  const isText = columns.map((_, at) => rows.some((row) => typeof row[at] === 'string'));
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? figure(cell) : (cell ?? '–'))));
  const widths = columns.map((name, at) => Math.max(3, name.length, ...cells.map((row) => row[at].length)));
  const line = (row: readonly string[]): string =>
    `| ${row.map((cell, at) => (isText[at] ? cell.padEnd(widths[at]) : cell.padStart(widths[at]))).join(' | ')} |`;
  const rule = widths.map((width, at) => (isText[at] ? '-' : ':').padStart(width, '-'));
  return [`### ${title}`, '', ...[columns, rule, ...cells].map(line), ''].join('\n');
}

export function targetTable(targets: readonly Target[]): Table {
  const rows = targets.map((target) => {
    const { name, measured, unit } = target;
    const [sign, bar, isMet] =
      'atLeast' in target
        ? ['≥', target.atLeast, measured >= target.atLeast]
        : ['≤', target.atMost, measured <= target.atMost];
    return [name, `${figure(measured)}${unit}`, `${sign} ${figure(bar)}${unit}`, isMet ? 'yes' : 'NO'];
  });
  return { title: 'Targets', columns: ['Target', 'Measured', 'Bar', 'Met'], rows };
}

import { members } from '../input/json-lines.ts';
import type { Row } from '../input/rows.ts';
import { addedColumns, ERROR_COLUMN, isReplaced, PREFIX } from './added-columns.ts';
import { describeFault, type Plan, type Writer } from './writer.ts';

const jsonLine = (value: unknown): string => `${JSON.stringify(value)}\n`;

export function jsonLinesWriter(plan: Plan): Writer {
  if (plan.layout.column !== undefined) return extendingWriter(plan);
  const withId = (row: Row, value: object): object =>
    plan.layout.format === 'fire' ? { id: row.cells?.[0], ...value } : value;
  return {
    row: (row, result) => jsonLine(withId(row, result)),
    badRow: (row, fault) => jsonLine(withId(row, { text: row.text, line: row.line, error: describeFault(fault) })),
  };
}

/** For input that has fields of its own. */
function extendingWriter(plan: Plan): Writer {
  const added = addedColumns(plan);
  const keys = distinctKeys(plan.layout.columns);
  const join = (fields: [key: string, json: string][]): string =>
    fields.flatMap(([key, json]) => (isReplaced(added, key) ? [] : `${JSON.stringify(key)}:${json}`)).join(',');
  const ownFields = ({ cells = [], source }: Row): string => {
    if (source === undefined) return join(keys.map((key, index) => [key, JSON.stringify(cells[index] ?? '')]));
    return source.includes(PREFIX) ? join(members(source)) : source.trim().slice(1, -1).trim();
  };
  const write = (row: Row, ours: object): string => {
    const own = ownFields(row);
    return own === '' ? jsonLine(ours) : `{${own},${jsonLine(ours).slice(1)}`;
  };
  return {
    row(row, result) {
      const ours: Record<string, unknown> = {};
      for (const column of added) ours[column.name] = column.value(result);
      return write(row, ours);
    },
    badRow: (row, fault) => write(row, { [ERROR_COLUMN]: describeFault(fault) }),
  };
}

/** A table may leave a heading blank or repeat it, and an object may not. */
function distinctKeys(columns: readonly string[]): string[] {
  const taken = new Set<string>();
  return columns.map((name, index) => {
    let key = name.trim() || `column_${index + 1}`;
    while (taken.has(key)) key += `_${index + 1}`;
    taken.add(key);
    return key;
  });
}

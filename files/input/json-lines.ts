import { assemble, type Batches } from './batches.ts';
import { unreadable } from './bytes.ts';
import { type ColumnChoice, chooseColumn, MAX_COLUMNS, matchingColumns } from './columns.ts';
import { sampleLines } from './lines.ts';
import { type Fault, isBlank, type Line, type Row, type Rows } from './rows.ts';

const BAD_JSON: Fault = {
  code: 'BAD_JSON',
  message: 'The line is not a JSON object or string. Write one on each line.',
};

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const mayBeText = (value: unknown): boolean => typeof value === 'string' || value === null;

export const isJsonObject = (text: string): boolean => isObject(parseJson(text));

function keysOf({ text }: Line, isWanted = (_value: unknown): boolean => true): string[] {
  const object = parseJson(text);
  return isObject(object) ? Object.keys(object).filter((key) => isWanted(object[key])) : [];
}

/** `allColumns` reads ahead to learn the fields. Without it, the first line that names the text is answered at once. */
export async function readJsonLines(source: Batches<Line>, choice: ColumnChoice, allColumns: boolean): Promise<Rows> {
  const namesText = (line: Line): boolean =>
    matchingColumns(choice === undefined ? keysOf(line, mayBeText) : keysOf(line), choice).length > 0;
  const [head, lines] = await sampleLines(source, (line) => !allColumns && namesText(line));
  if (/^\s*(\[|\{\s*$)/.test(head.find(({ text }) => !isBlank(text))?.text ?? '')) {
    throw unreadable(
      'FILE_NOT_JSON_LINES',
      'The file is a JSON array or an indented document, and not one object a line.',
      "Convert it to JSON Lines, for instance with jq -c '.[]'.",
    );
  }
  const keys = [...new Set(head.flatMap((line) => keysOf(line)))].slice(0, MAX_COLUMNS);
  const columns = keys.length > 0 ? keys : [String(choice ?? 'text')];
  // Later lines may bring other likely names, which must not unsettle what the first one settled.
  const telling = head.find(namesText);
  const fields = telling ? keysOf(telling) : columns;
  const strings = new Set(
    keys.length > 0 ? (telling ? [telling] : head).flatMap((line) => keysOf(line, mayBeText)) : columns,
  );
  const column = fields[chooseColumn(fields, choice, (index) => strings.has(fields[index]))];
  const rows = assemble<Line, Row>(lines, (emit) => ({
    push: (line) => isBlank(line.text) || emit(toRow(line, column)),
  }));
  return { layout: { format: 'jsonl', columns, column }, rows };
}

function toRow({ line, text: source, fault }: Line, column: string): Row {
  const value = parseJson(source);
  if (typeof value === 'string') return { line, text: value, source: JSON.stringify({ [column]: value }), fault };
  if (!isObject(value)) {
    return { line, text: '', source: JSON.stringify({ [column]: source }), fault: fault ?? BAD_JSON };
  }
  const key = Object.hasOwn(value, column)
    ? column
    : Object.keys(value)[matchingColumns(Object.keys(value), column)[0]];
  const text = key === undefined ? undefined : value[key];
  if (text === null || typeof text === 'string' || typeof text === 'number') {
    return { line, text: String(text ?? ''), source, fault };
  }
  const message = `The object has no string in its field "${column}". Add one, or choose another field.`;
  return { line, text: '', source, fault: fault ?? { code: 'TEXT_MISSING', message } };
}

/** Each member of a valid JSON object, its value as written: parsing would round a 19-digit id. */
export function members(object: string): [key: string, value: string][] {
  const found: [string, string][] = [];
  let depth = 0;
  let inString = false;
  let start = 0;
  let colon = -1;
  for (let at = 0; at < object.length; at++) {
    const character = object[at];
    if (inString) {
      if (character === '\\') at++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === '{' || character === '[') {
      if (depth++ === 0) start = at + 1;
    } else if (depth > 1) {
      if (character === '}' || character === ']') depth--;
    } else if (character === ':') colon = at;
    else if ((character === ',' || character === '}') && colon > start) {
      found.push([JSON.parse(object.slice(start, colon)), object.slice(colon + 1, at).trim()]);
      start = at + 1;
    }
  }
  return found;
}

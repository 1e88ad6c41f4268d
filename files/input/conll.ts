import { assemble, type Batches } from './batches.ts';
import { type Fault, isBlank, type Line, MAX_RECORD_SIZE, RECORD_TOO_LONG, type Row, type Rows } from './rows.ts';

const CONLLU_COLUMNS = 10;

/** A word and its label, and nothing else, is what tells CoNLL from a message. */
export function isConllLine(text: string): boolean {
  return /^\S+\t(en|hi|bn|gu|kn|ml|mr|ta|te|X|O|univ|ne|NE\w*|MIX\S*|[BI]-\w+)(\t|\s*$)|^# (sent_id|text) = /.test(
    text,
  );
}

/** The word of a line and the columns after it. A comment has none. */
export function conllFields(text: string): string[] | undefined {
  const tabbed = text.trim().includes('\t');
  const fields = text
    .trim()
    .split(tabbed ? '\t' : /\s+/)
    .map((field) => field.trim());
  // "#" and hashtags are words too, and a label follows them.
  const isComment =
    !tabbed && fields[0] === '#' && fields.length > 1 && !(fields.length === 2 && /^([A-Z_]+|univ)$/.test(fields[1]));
  if (isComment || fields[0] === '-DOCSTART-') return undefined;
  if (fields.length !== CONLLU_COLUMNS || !/^\d+([-.]\d+)?$/.test(fields[0]))
    return fields.filter((field) => field !== '');
  return /^\d+$/.test(fields[0]) ? fields.slice(1) : undefined;
}

export function readConll(lines: Batches<Line>): Rows {
  const rows = assemble<Line, Row>(lines, (emit) => {
    let sentence: Line[] = [];
    let size = 0;
    const end = (): void => {
      if (sentence.length > 0) emit(toRow(sentence, size > MAX_RECORD_SIZE ? RECORD_TOO_LONG : undefined));
      sentence = [];
      size = 0;
    };
    const push = (line: Line): void => {
      if (isBlank(line.text)) return end();
      if (size <= MAX_RECORD_SIZE) sentence.push(line);
      size += line.text.length + 1;
    };
    return { push, end };
  });
  return { layout: { format: 'conll', columns: ['text', 'labels'] }, rows };
}

function toRow(sentence: readonly Line[], fault: Fault | undefined): Row {
  const words = sentence.map(({ text }) => conllFields(text)).filter((fields) => fields !== undefined);
  const text = words.map(([word]) => word).join(' ');
  const labels = words.map(([, label]) => label).join(' ');
  return {
    line: sentence[0].line,
    text,
    cells: [text, labels.trim()],
    source: sentence.map((line) => line.text).join('\n'),
    fault: fault ?? sentence.find((line) => line.fault)?.fault,
  };
}

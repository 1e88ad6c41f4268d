import { escapeUTF8 } from 'entities/escape';
import type { Annotation, Token } from '../../models/annotation.ts';
import { conllFields } from '../input/conll.ts';
import type { Row } from '../input/rows.ts';
import { describeFault, type Plan, type Writer } from './writer.ts';

export function conllWriter({ layout }: Plan): Writer {
  const keepsLines = layout.format === 'conll';
  return {
    row(row, result) {
      const { tokens } = result as Annotation;
      const lines = keepsLines ? withLabels(row, tokens) : tokens.map(({ text, label }) => `${text}\t${label}`);
      return `${lines.join('\n') || '# no words'}\n\n`;
    },
    badRow: (row, fault) => `# error = ${describeFault(fault)}\n${keepsLines ? `${row.source}\n` : ''}\n`,
  };
}

/** The sentence's own lines with our label as a last column, which is where conlleval looks for a prediction. */
function withLabels({ source = '' }: Row, tokens: readonly Token[]): string[] {
  let offset = 0;
  let next = 0;
  return source.split('\n').map((line) => {
    const word = conllFields(line)?.[0];
    if (word === undefined) return line;
    // A word that holds a space is several tokens to the tagger, and takes the label of its first.
    while (next < tokens.length && tokens[next].start < offset) next++;
    offset += word.length + 1;
    const label = next < tokens.length && tokens[next].start < offset ? tokens[next].label : 'X';
    const fields = line.trim();
    return `${fields}${fields.includes(' ') && !fields.includes('\t') ? ' ' : '\t'}${label}`;
  });
}

export function fireWriter({ layout }: Plan): Writer {
  const utterance = (row: Row, labels: string, attributes = ''): string => {
    const id = layout.format === 'fire' ? escapeUTF8(row.cells?.[0] ?? '') : row.line;
    return `\t<utterance id="${id}"${attributes}>\n\t\t${labels}\n\t</utterance>\n`;
  };
  return {
    start: '<data>\n',
    row: (row, result) => utterance(row, (result as Annotation).tokens.map(({ label }) => label).join(' ')),
    badRow: (row, fault) => utterance(row, '', ` error="${escapeUTF8(describeFault(fault))}"`),
    end: '</data>\n',
  };
}

import type { Result } from '../jobs.ts';
import type { Writer } from './writer.ts';

function asText(result: Result): string {
  if ('tokens' in result) return result.tokens.map(({ text, label }) => `${text}/${label}`).join(' ');
  return 'type' in result ? result.type : result.text;
}

const oneLine = (text: string): string => `${text.replaceAll(/[\r\n]+/g, ' ')}\n`;

/** A line for a line. There is no column for an error, so a bad row stays as it was. */
export function textWriter(): Writer {
  return { row: (_, result) => oneLine(asText(result)), badRow: ({ text }) => oneLine(text) };
}

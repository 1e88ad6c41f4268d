import { KhichdiError } from '../errors.ts';

export const MAX_TEXT_LENGTH = 100_000;

export function checkText(text: unknown): asserts text is string {
  if (typeof text !== 'string') {
    const received = text === null ? 'null' : typeof text;
    throw new KhichdiError('TEXT_NOT_STRING', {
      problem: `The text must be a string, and is ${received}.`,
      remedy: 'Pass one message as a string.',
      field: 'text',
      value: received,
    });
  }
  if (text.length > MAX_TEXT_LENGTH) {
    throw new KhichdiError('TEXT_TOO_LONG', {
      problem: `The text has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}.`,
      remedy: 'Split it into messages or paragraphs.',
      field: 'text',
      value: text.length,
    });
  }
}

export function checkLanguage(code: unknown, known: readonly string[], field: string): void {
  if (known.includes(code as string)) return;
  throw new KhichdiError('UNKNOWN_LANGUAGE', {
    problem: `${JSON.stringify(code)} is not a known language code.`,
    remedy: `Choose from ${known.join(', ')}.`,
    field,
    value: code,
  });
}

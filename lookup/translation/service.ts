export interface TranslationService {
  /** The most UTF-16 units in one request. */
  readonly maxLength: number;
  /** `language` is `O` where we don't know it. */
  translate(text: string, language: string, signal: AbortSignal): Promise<string>;
}

// After a line, else a sentence, else a word, else a whole character.
const BREAKS = [/^.*\n/s, /^.*[.?!।]\s/s, /^.*\s/s, /^.*[^\ud800-\udbff]/s];

/** Cuts a text into pieces of at most `maxLength` that add up to it. */
export function splitText(text: string, maxLength: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > maxLength) {
    const room = text.slice(start, start + maxLength);
    const piece =
      BREAKS.map((pattern) => pattern.exec(room)?.[0] ?? '').find(({ length }) => length > maxLength / 2) ?? room;
    pieces.push(piece);
    start += piece.length;
  }
  return [...pieces, text.slice(start)];
}

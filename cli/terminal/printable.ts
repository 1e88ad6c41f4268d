// Control characters can move the cursor or retitle the window, and bidirectional overrides reorder what follows.
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Users' text as one line that a terminal shows and does not obey. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => (/\s/.test(character) ? ' ' : '\ufffd'));
}

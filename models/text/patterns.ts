// Each pattern is sticky, and either consumes what it scans or scans a bounded stretch, so tokenizing stays linear.

const LINK_TAIL = String.raw`[^\s<>"\u2026\ud800-\udfff]*[^\s<>"\u2026\ud800-\udfff.,!?;:')\]}\u0964]`;
const HOST_PART = String.raw`[a-z\d][a-z\d-]{0,40}\.`;

export const ADDRESS = new RegExp(
  [
    String.raw`(?:https?:\/\/|ftp:\/\/|www\.)${LINK_TAIL}`,
    String.raw`[a-z\d](?:[\w+-]|\.(?!\.)){0,63}@(?:${HOST_PART}){1,4}[a-z]{2,12}`,
    // Without a path, only endings that are unlikely to be the next word of "hai.kya".
    String.raw`(?:${HOST_PART}){1,4}(?:(?:com|org|net|edu|gov|info|io|in|co|ly|be|me|gl|to|tv|app)\/${LINK_TAIL}|(?:com|org|net|edu|gov|io|in)\b)`,
  ].join('|'),
  'iy',
);

/** "B.J.P.", "a.m". */
export const DOTTED_LETTERS = /[a-z](?:\.[a-z](?![a-z\d])){1,7}\.?(?!\.)/iy;

/** "1,200.50", "10:30", "12/03/2020". */
export const NUMBER_PARTS = /(?:[.,:/-]\p{Nd}+)+/uy;

export const TAG = /[@#][\p{L}\p{Nd}_][\p{L}\p{M}\p{Nd}_\u200c\u200d]*/uy;

export const EMOTICON =
  /(?:>?[:;=]['-]?(?:[()[\]/\\|*]+|(?:[DPp]+|[dOoSsvVxX3])(?![\p{L}\p{Nd}]))|<\/?3+(?!\p{Nd})|:[a-z_]{2,20}:(?![\p{L}\p{Nd}])|\^_*\^|-_+-)/uy;

const PICTURE = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}][\p{Emoji_Modifier}\ufe0e\ufe0f\u{e0020}-\u{e007f}]*`;

export const EMOJI = new RegExp(
  String.raw`\p{Regional_Indicator}{2}|[\d#*]\ufe0f?\u20e3|${PICTURE}(?:\u200d${PICTURE}){0,8}`,
  'uy',
);

/** Where `pattern` ends if it matches at `index`, else 0. */
export function matchEnd(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

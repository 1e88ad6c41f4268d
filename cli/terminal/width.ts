const ASCII = /^[ -~]*$/;
/** Roman letters, the Indian scripts and ordinary punctuation, none of which is wide. */
const NARROW = /^[\s -\u036f\u0900-\u0dff\u200c-\u2026₹]*$/;

/** Terminals give a column to each consonant of a conjunct, and none to a mark above or below. */
function narrowWidth(text: string): number {
  return ASCII.test(text) ? text.length : text.replaceAll(/[\p{Mn}\p{Cf}]/gu, '').length;
}

/** Measures text in columns. Emoji and wide scripts take a library that is slow to load, so `texts` may rule them out. */
export async function createRuler(texts?: readonly string[]): Promise<(text: string) => number> {
  if (texts?.every((text) => NARROW.test(text))) return narrowWidth;
  const { default: stringWidth } = await import('string-width');
  return (text) => (NARROW.test(text) ? narrowWidth(text) : stringWidth(text));
}

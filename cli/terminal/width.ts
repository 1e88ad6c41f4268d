const ASCII = /^[ -~]*$/;
/** Roman letters, the Indian scripts, punctuation and the commonest emoji: each takes a column for each UTF-16 unit. */
const SIMPLE = /^[\s -\u036f\u0900-\u0dff\u2010-\u2026₹\u{1f442}-\u{1f4fc}\u{1f600}-\u{1f64f}\u{1f910}-\u{1f92f}]*$/u;

/** Terminals give a column to each consonant of a conjunct, and none to a mark above or below. */
function simpleWidth(text: string): number {
  return ASCII.test(text) ? text.length : text.replaceAll(/\p{Mn}/gu, '').length;
}

/** Measures text in columns. Other emoji and wide scripts take a library that is slow to load, so `texts` may rule them out. */
export async function createRuler(texts?: readonly string[]): Promise<(text: string) => number> {
  if (texts?.every((text) => SIMPLE.test(text))) return simpleWidth;
  const { default: stringWidth } = await import('string-width');
  return (text) => (SIMPLE.test(text) ? simpleWidth(text) : stringWidth(text));
}

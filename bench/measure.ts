export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Words as the peers count them: between white space. */
export const countWords = (texts: readonly string[]): number =>
  sum(texts.map((text) => text.match(/\S+/g)?.length ?? 0));

export const wordsASecond = (texts: readonly string[], ms: number): number => (countWords(texts) * 1000) / ms;

/** Milliseconds on the wall clock. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** One at a time, so that no measurement disturbs another. */
export async function inTurn<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

export const repeat = <R>(times: number, work: () => Promise<R>): Promise<R[]> =>
  inTurn(Array.from({ length: times }), work);

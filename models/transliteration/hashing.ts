export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The hash of `text` from `from` to `to`, both kept within it. */
export function hashText(text: string, from = 0, to = text.length): number {
  let hash = 0x2545f491;
  for (let at = Math.max(from, 0); at < to && at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

export const hashEnding = (text: string, length: number): number => hashText(text, text.length - length);

/** Sparse weights are stored as signed bytes in these steps, and found by a feature's hash. */
export const SPARSE_STEP = 1 / 32;

export function sumSparse(weights: Int8Array, hashes: Int32Array, count: number): number {
  const mask = weights.length - 1;
  let sum = 0;
  for (let at = 0; at < count; at++) sum += weights[hashes[at] & mask];
  return sum * SPARSE_STEP;
}

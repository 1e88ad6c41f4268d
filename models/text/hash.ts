/** Folds `value` into `hash`. Weights files hold these hashes, so this never changes. */
export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return ((mixed ^ (mixed >>> 15)) + 0x632be5ab) | 0;
}

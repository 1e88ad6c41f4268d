/**
 * A trie with its nodes numbered breadth first from the root, 0, so that child counts alone give its shape. The few
 * nodes at the top whose counts outgrow a byte are in `wideCounts`, and the leaves at the end are in neither array.
 */
export interface TrieArrays {
  readonly symbols: Uint8Array | Uint16Array;
  readonly wideCounts: Uint16Array;
  readonly childCounts: Uint8Array;
}

/** The children of `node` are those from `firstChild[node]` up to `firstChild[node + 1]`. */
export function firstChildren({ symbols, wideCounts, childCounts }: TrieArrays): Int32Array {
  const firstChild = new Int32Array(symbols.length + 1).fill(symbols.length);
  let next = 1;
  let node = 0;
  for (let at = 0; at < wideCounts.length; next += wideCounts[at++]) firstChild[node++] = next;
  for (let at = 0; at < childCounts.length; next += childCounts[at++]) firstChild[node++] = next;
  return firstChild;
}

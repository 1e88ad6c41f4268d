/** Longer texts seldom come again. */
const LONGEST_KEY = 48;

/** Remembers what `compute` gave for up to `size` words, and then starts afresh. */
export function memoize<Value extends {} | null>(
  size: number,
  compute: (word: string) => Value,
): (word: string) => Value {
  const memo = new Map<string, Value>();
  return (word) => {
    let value = memo.get(word);
    if (value !== undefined) return value;
    if (word.length > LONGEST_KEY) return compute(word);
    if (memo.size === size) memo.clear();
    // A slice of a message, in the key or in the value, would keep the whole message in memory.
    const copy = ` ${word}`.slice(1);
    memo.set(copy, (value = compute(copy)));
    return value;
  };
}

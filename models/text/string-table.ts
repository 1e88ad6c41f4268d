type UnsignedArray = Uint8Array | Uint16Array | Uint32Array;

/** The arrays of the table `Name`, named so that several tables can be spread into one weights file. */
export type StringTableArrays<Name extends string> = Readonly<
  Record<`${Name}${'Alphabet' | 'Letters' | 'Starts' | 'Slots'}`, UnsignedArray>
>;

export interface StringTable {
  readonly size: number;
  /** The row of `text`, or -1. */
  find(text: string): number;
  at(row: number): string;
}

const LOAD_FACTOR = 0.7;

/** The values, in the narrowest array that holds them. */
export function packUnsigned(values: readonly number[]): UnsignedArray {
  const largest = values.reduce((most, value) => Math.max(most, value), 0);
  if (largest < 2 ** 8) return Uint8Array.from(values);
  return largest < 2 ** 16 ? Uint16Array.from(values) : Uint32Array.from(values);
}

function firstSlot(text: string, slotCount: number): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return ((hash ^ (hash >>> 15)) & 0x3fffffff) % slotCount;
}

/**
 * Packs strings so that row `i` is `strings[i]`; of equal strings, `find` gives the first. Letters are stored as
 * indexes into the table's own alphabet, so an Indian script costs one byte a letter.
 *
 * @example
 * const arrays = { ...buildStringTable('words', ['कल', 'आज']), counts: Uint16Array.of(7, 9) };
 * arrays.counts[openStringTable('words', arrays).find('आज')]; // 9
 */
export function buildStringTable<Name extends string>(name: Name, strings: readonly string[]): StringTableArrays<Name> {
  const alphabet = new Map<number, number>();
  const letters: number[] = [];
  const starts = [0];
  // A slot holds its row plus one, and 0 where it is empty.
  const slots = Array.from({ length: Math.ceil(strings.length / LOAD_FACTOR) + 1 }, () => 0);
  strings.forEach((text, row) => {
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      if (!alphabet.has(unit)) alphabet.set(unit, alphabet.size);
      letters.push(alphabet.get(unit)!);
    }
    starts.push(letters.length);
    let slot = firstSlot(text, slots.length);
    while (slots[slot] !== 0 && strings[slots[slot] - 1] !== text) slot = (slot + 1) % slots.length;
    slots[slot] ||= row + 1;
  });
  return {
    [`${name}Alphabet`]: Uint16Array.from(alphabet.keys()),
    [`${name}Letters`]: packUnsigned(letters),
    [`${name}Starts`]: packUnsigned(starts),
    [`${name}Slots`]: packUnsigned(slots),
  } as StringTableArrays<Name>;
}

/** Reads a table where its arrays lie, with no parsing or copying. */
export function openStringTable<Name extends string>(
  name: Name,
  arrays: StringTableArrays<NoInfer<Name>>,
): StringTable {
  const alphabet: UnsignedArray = arrays[`${name}Alphabet`];
  const letters: UnsignedArray = arrays[`${name}Letters`];
  const starts: UnsignedArray = arrays[`${name}Starts`];
  const slots: UnsignedArray = arrays[`${name}Slots`];

  function holds(row: number, text: string): boolean {
    const start = starts[row];
    if (starts[row + 1] - start !== text.length) return false;
    for (let at = 0; at < text.length; at++) if (alphabet[letters[start + at]] !== text.charCodeAt(at)) return false;
    return true;
  }

  return {
    size: starts.length - 1,
    find(text) {
      let slot = firstSlot(text, slots.length);
      while (slots[slot] !== 0 && !holds(slots[slot] - 1, text)) slot = (slot + 1) % slots.length;
      return slots[slot] - 1;
    },
    at(row) {
      let text = '';
      for (let at = starts[row]; at < starts[row + 1]; at++) text += String.fromCharCode(alphabet[letters[at]]);
      return text;
    },
  };
}

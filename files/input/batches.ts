/** A stream in arrays, since a promise for each line would cost more than labelling it. */
export type Batches<Item> = AsyncIterable<readonly Item[]>;

/** Turns a run of items into another, holding back what is not yet whole. */
export interface Assembler<From> {
  push(item: From): void;
  end?(): void;
}

export type Emit<To> = (item: To) => void;

export async function* assemble<From, To>(
  batches: Batches<From>,
  create: (emit: Emit<To>) => Assembler<From>,
): Batches<To> {
  const made: To[] = [];
  const assembler = create((item) => made.push(item));
  for await (const batch of batches) {
    for (const item of batch) assembler.push(item);
    if (made.length > 0) yield made.splice(0);
  }
  assembler.end?.();
  if (made.length > 0) yield made;
}

/** Reads until `isEnough` says so of the latest item. Gives what it read, and the stream again from its start. */
export async function peek<Item>(
  stream: AsyncIterable<Item>,
  isEnough: (latest: Item) => boolean,
): Promise<[head: Item[], whole: AsyncIterable<Item>]> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Item[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head.push(next.value);
    if (isEnough(next.value)) break;
  }
  async function* whole(unread: Item[]): AsyncIterable<Item> {
    yield* unread.splice(0);
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, whole([...head])];
}

/** The items up to the first for which `isLast` holds, however the stream is cut into batches, and the whole stream. */
export async function peekItems<Item>(
  batches: Batches<Item>,
  isLast: (item: Item) => boolean,
): Promise<[head: Item[], whole: Batches<Item>]> {
  const head: Item[] = [];
  const [, whole] = await peek(batches, (batch) => batch.some((item) => head.push(item) > 0 && isLast(item)));
  return [head, whole];
}

export async function collect<Item>(batches: Batches<Item>): Promise<Item[]> {
  const all: (readonly Item[])[] = [];
  for await (const batch of batches) all.push(batch);
  return all.flat();
}

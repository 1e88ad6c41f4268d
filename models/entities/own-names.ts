import { ENTITY_TYPES, type EntityType } from '../annotation.ts';
import { KhichdiError } from '../errors.ts';
import { MAX_TEXT_LENGTH } from '../text/limits.ts';
import { Mark, type NameList } from '../words/marks.ts';
import { phraseHashes, TYPE_MARKS } from './phrases.ts';

/** A name that the shipped models may not know: a product, a colleague, a village. */
export interface OwnName {
  readonly name: string;
  readonly type: EntityType;
}

export function listOwnNames(names: readonly OwnName[]): NameList {
  if (!Array.isArray(names)) throw invalid('`names` is not an array.', typeof names);
  const marks = new Map<number, number>();
  const mark = (hash: number, bits: number): void => void marks.set(hash, (marks.get(hash) ?? 0) | bits);
  names.forEach((entry: OwnName | undefined, index) => {
    const type = ENTITY_TYPES.indexOf(entry?.type as EntityType);
    const name = entry?.name;
    if (typeof name !== 'string' || name.length > MAX_TEXT_LENGTH)
      throw invalid(`Name ${index + 1} has no usable \`name\`.`, entry);
    if (type < 0) throw invalid(`The name "${name}" has the type ${JSON.stringify(entry?.type)}.`, entry?.type);
    const hashes = phraseHashes(name, true);
    if (hashes.length === 0) throw invalid(`The name "${name}" has no word in it.`, name);
    hashes.forEach((hash, at) => mark(hash, at === hashes.length - 1 ? TYPE_MARKS[type] : Mark.startsPhrase));
    // Its last word must be known, to be found before an ending.
    for (const hash of phraseHashes(name.trim().split(/\s/).at(-1) as string)) mark(hash, Mark.inOrganization);
  });
  return { read: (hash) => marks.get(hash) ?? 0 };
}

function invalid(problem: string, value: unknown): KhichdiError {
  return new KhichdiError('INVALID_NAME', {
    problem,
    remedy: `Give each name as { name, type }, where the type is one of ${ENTITY_TYPES.join(', ')}.`,
    field: 'names',
    value,
  });
}

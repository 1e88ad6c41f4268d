import type { EntityType } from '../models/annotation.ts';
import type { OwnName } from '../models/entities/own-names.ts';
import { formatOfName } from './formats.ts';
import { collect } from './input/batches.ts';
import { foldName } from './input/columns.ts';
import { isBlank } from './input/rows.ts';
import { openTable } from './input/table.ts';
import { faultAt, linesOf } from './labelled.ts';

const TYPE_SPELLINGS: readonly (readonly [EntityType, RegExp])[] = [
  ['person', /^(persons?|people|per|ne_p)$/],
  ['location', /^(locations?|places?|loc|ne_l)$/],
  ['organization', /^(organi[sz]ations?|org|ne_o)$/],
  ['other', /^(others?|misc|ne_x)$/],
];

const typeOf = (cell: string): EntityType | undefined =>
  TYPE_SPELLINGS.find(([, spelling]) => spelling.test(foldName(cell)))?.[0];

const columnNamed = (cells: readonly string[], name: RegExp): number =>
  cells.findIndex((cell) => name.test(foldName(cell)));

const NAME_HEADING = /^(names?|entity)$/;
const TYPE_HEADING = /^(entity[ _])?(type|kind|label|category)$/;

const BAD_NAME = {
  code: 'BAD_NAMES_FILE',
  message: 'Write a name, a comma or a tab, and its type: person, location, organization or other.',
};

/** Reads a name and its type from each line, in either order, with or without a header. */
export async function readOwnNames(path: string): Promise<OwnName[]> {
  const { columns, records, delimiter } = await openTable(await linesOf(path), {
    usualDelimiter: formatOfName(path) === 'tsv' ? '\t' : ',',
    isNamed: (cells) => columnNamed(cells, TYPE_HEADING) >= 0 && !cells.some(typeOf),
    header: 'optional',
  });
  const nameAt = columnNamed(columns, NAME_HEADING);
  return (await collect(records))
    .filter(({ cells }) => !cells.every(isBlank) && !/^\s*#( |$)/.test(cells[0]))
    .map(({ line, cells, fault }) => {
      // Among rows that have a delimiter, "Connaught Place" lacks its type.
      const byPosition = (nameAt >= 0 && columns.length > 2) || (columns.length > 1 && !/[,;:|=\t]/.test(cells.join()));
      const found =
        (byPosition ? undefined : fromLine(cells.join(delimiter))) ?? fromColumns(cells, Math.max(nameAt, 0));
      if (fault || found === undefined) throw faultAt(path, line, fault ?? BAD_NAME);
      return found;
    });
}

function ownName(name = '', type?: EntityType): OwnName | undefined {
  return type === undefined || isBlank(name) ? undefined : { name: name.trim().replaceAll(/\s+/g, ' '), type };
}

function fromColumns(cells: readonly string[], nameAt: number): OwnName | undefined {
  return ownName(cells[nameAt], cells.toSpliced(nameAt, 1).map(typeOf).find(Boolean));
}

/** People part the two with a comma, a tab, a colon or only a space, and a name may hold any of those. */
function fromLine(text: string): OwnName | undefined {
  const parts = text.split(/([\s,;:|=]+)/);
  const words = parts.slice(parts[0] === '' ? 2 : 0, parts.at(-1) === '' ? -2 : undefined);
  const [first, last] = [typeOf(words[0] ?? ''), typeOf(words.at(-1) ?? '')];
  return last === undefined ? ownName(words.slice(2).join(''), first) : ownName(words.slice(0, -2).join(''), last);
}

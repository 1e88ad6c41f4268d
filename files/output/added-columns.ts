import { type Annotation, bareName, type EntityType } from '../../models/annotation.ts';
import type { JobName } from '../../models/jobs.ts';
import type { Result } from '../jobs.ts';
import type { Plan } from './writer.ts';

export const PREFIX = 'khichdi_';
export const ERROR_COLUMN = `${PREFIX}error`;

type Cell = string | number | boolean | null;

type Columns<Job extends JobName, Value = Cell> = Record<string, (result: Result<Job>) => Value>;

const list = (items: readonly string[]): string => [...new Set(items)].join('; ');

const namesOf =
  (wanted: EntityType) =>
  ({ entities }: Annotation): string =>
    list(entities.filter(({ type }) => type === wanted).map(bareName));

/** What a person would filter on. */
const PLAIN: { [Job in JobName]: Columns<Job> } = {
  annotate: {
    language: ({ language }) => language,
    mixing_index: ({ mixingIndex }) => mixingIndex,
    people: namesOf('person'),
    places: namesOf('location'),
    organizations: namesOf('organization'),
    other_names: namesOf('other'),
    labels: ({ tokens }) => tokens.map(({ label }) => label).join(' '),
  },
  transliterate: { language: ({ language }) => language, native: ({ text }) => text },
  translate: { english: ({ text }) => text, method: ({ method }) => method },
  classify: {
    answer_type: ({ type }) => type,
    confidence: ({ confidence }) => confidence,
    is_question: ({ isQuestion }) => isQuestion,
  },
};

const ONLINE: { [Job in JobName]?: Columns<Job> } = {
  annotate: {
    links: ({ entities }) => list(entities.flatMap(({ link }) => link?.url ?? [])),
    not_looked_up: ({ entities }) =>
      list(entities.filter(({ linkStatus }) => linkStatus === 'unavailable').map(bareName)),
  },
  translate: { fallback_reason: ({ fallbackReason }) => fallbackReason ?? null },
};

/** The rest of each result, which fits JSON and not a cell. */
const NESTED: { [Job in JobName]: Columns<Job, unknown> } = {
  annotate: {
    languages: ({ languages }) => languages,
    tokens: ({ tokens }) => tokens,
    entities: ({ entities }) => entities,
  },
  transliterate: { words: ({ words }) => words },
  translate: { words: ({ words }) => words },
  classify: { scores: ({ scores }) => scores },
};

export interface AddedColumn {
  readonly name: string;
  value(result: Result): unknown;
}

export function addedColumns({ job, online, format }: Plan): AddedColumn[] {
  const columns = { ...PLAIN[job], ...(online && ONLINE[job]), ...(format === 'jsonl' && NESTED[job]) };
  return Object.entries(columns as Columns<JobName, unknown>).map(([name, value]) => ({ name: PREFIX + name, value }));
}

/** The columns that an earlier run added and this one replaces. */
export function isReplaced(added: readonly AddedColumn[], name: string): boolean {
  return name === ERROR_COLUMN || added.some((column) => column.name === name);
}

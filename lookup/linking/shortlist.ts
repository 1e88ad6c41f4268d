import type { Findings } from '../wikipedia/search.ts';
import type { Candidate } from './ranking.ts';
import { INDIA, type Subject } from './subject.ts';
import { nameWords, type Resemblance, resemblance } from './titles.ts';

export interface Entry {
  readonly title: string;
  readonly match: Resemblance | undefined;
  readonly rank: number | undefined;
  readonly listed: boolean;
}

export interface Shortlist {
  /** The titles whose pages are worth reading. */
  readonly entries: readonly Entry[];
  /** How many more resemble the name. */
  readonly unread: number;
}

// As many leads as one request brings.
const MAX_PAGES = 20;
// Read whatever their titles, as a lead may give the name as a nickname or a former name.
const TOP_HITS = 3;
const FIRST_OPTIONS = 5;
const CLOSEST_FIRST: readonly Candidate['match'][] = [
  'own',
  'same',
  'alias',
  'spelling',
  'initials',
  'last-word',
  'first-word',
  'inside',
  undefined,
];

const looseness = (match: Candidate['match']): number => CLOSEST_FIRST.indexOf(match);

/** Search results come first, then the options that say India, then the other options by how close they are. */
export function shortlist(name: string, { hits, options }: Findings): Shortlist {
  const listed = new Set(options);
  const all = [...new Set([...hits, ...options])].map((title): Entry => {
    const rank = hits.indexOf(title);
    return { title, match: resemblance(name, title), rank: rank < 0 ? undefined : rank, listed: listed.has(title) };
  });
  const priority = ({ title, rank, match }: Entry): number => {
    if (rank !== undefined && (match !== undefined || rank < TOP_HITS)) return 0;
    return INDIA.test(title) && match !== undefined ? 1 : 2 + looseness(match);
  };
  const entries = all
    .filter(
      ({ title, match, rank = TOP_HITS }) =>
        match !== undefined || rank < TOP_HITS || options.slice(0, FIRST_OPTIONS).includes(title),
    )
    .sort((a, b) => priority(a) - priority(b));
  const unread = entries.slice(MAX_PAGES).filter(({ match }) => match !== undefined);
  return { entries: entries.slice(0, MAX_PAGES), unread: unread.length };
}

/** One candidate for each page, with the best of what is known of it under any of its titles. */
export function toCandidates(
  name: string,
  own: readonly Candidate[],
  entries: readonly Entry[],
  subjectOf: (title: string) => Subject | undefined,
): Candidate[] {
  const letters = nameWords(name).join('');
  const byTitle = new Map(own.map((candidate) => [candidate.subject.page.title, candidate]));
  for (const entry of entries) {
    const subject = subjectOf(entry.title);
    if (subject === undefined) continue;
    const earlier = byTitle.get(subject.page.title);
    const alias = subject.aliases.includes(letters) ? 'alias' : undefined;
    const matches = [earlier?.match, entry.match, resemblance(name, subject.page.title), alias] as const;
    byTitle.set(subject.page.title, {
      subject,
      match: CLOSEST_FIRST.find((match) => matches.includes(match)),
      rank: earlier?.rank ?? entry.rank,
      listed: earlier?.listed || entry.listed,
    });
  }
  return [...byTitle.values()];
}

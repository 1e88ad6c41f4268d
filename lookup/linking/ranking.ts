import type { EntityType } from '../../models/annotation.ts';
import { toProbabilities } from '../../models/entities/page-typer.ts';
import type { Subject } from './subject.ts';
import { nameWords, type Resemblance, resemblance } from './titles.ts';

/** A name, and what its message says about it. */
export interface Mention {
  readonly name: string;
  /** Undefined for a name with no message. */
  readonly type: EntityType | undefined;
  /** Whether the tagger's type may be overruled. */
  readonly doubtful: boolean;
  /** The message's other names. */
  readonly context: readonly { readonly name: string; readonly type: EntityType }[];
}

export interface Candidate {
  readonly subject: Subject;
  /** `own`: the name is its title, or redirects to it. `alias`: its lead gives the name. */
  readonly match: Resemblance | 'own' | 'alias' | undefined;
  /** Its place among the search results, from 0. */
  readonly rank?: number;
  /** Whether the name's disambiguation or surname page offers it. */
  readonly listed?: boolean;
}

export interface Choice {
  readonly subject: Subject;
  readonly score: number;
}

// Evidence is added up as log-odds against "none of these". The figures are set by reasoning, not fitted.
const MATCH = {
  own: 3.5,
  same: 2,
  alias: 1.5,
  spelling: 0.5,
  initials: -0.5,
  'last-word': 0,
  'first-word': -1.5,
  inside: -1.5,
};
const LISTED = 1;
const INDIAN = 1.5;
const TOP_HIT = 0.5;
const NAME_IN_COMMON = 4.5;
const CITY_IN_COMMON = 0.5;
const PROMINENCE = 1.5;
const OVERRULED_TYPE = -2.5;
const MIN_SCORE = 0.65;
// Below this size, one page being longer than another says little.
const STUB_BYTES = 4000;
const FAMOUS_BYTES = 50_000;
const MIN_TYPE_PROBABILITY = 0.1;

const isClose = ({ match }: Candidate): boolean => match === 'own' || match === 'same';
const isOneWord = ({ name }: Mention): boolean => !/[\s.]\S/.test(name);
const isPerson = ({ subject }: Candidate): boolean => subject.kind === 'article' && subject.type === 'person';

export function fitsType({ type }: Mention, { probabilities }: Subject): boolean {
  return type === undefined || probabilities[type] >= MIN_TYPE_PROBABILITY;
}

/** Whether the article under a name's own title may be meant, though it is not of the type that the tagger gave. */
function outweighsType(mention: Mention, subject: Subject): boolean {
  const { name, type, doubtful } = mention;
  if (type === 'person') {
    // More likely a stranger than a foreign village, a song or a Sanskrit word.
    const famous = subject.page.bytes >= FAMOUS_BYTES && resemblance(name, subject.page.title) === 'same';
    return doubtful && (famous || !isOneWord(mention) || (subject.indian && subject.type !== 'other'));
  }
  if (doubtful || !isOneWord(mention)) return true;
  // A city stands for its team, an institution for its campus, and a product for its maker.
  return subject.type !== 'person' && !(type === 'location' && subject.type === 'other');
}

/** Whether the pages show that people go by this word as their given name, so that it could be anybody. */
function isGivenName({ name }: Mention, candidates: readonly Candidate[]): boolean {
  const aboutName = candidates.filter(isClose);
  if (aboutName.some(({ subject }) => subject.kind === 'given-name')) return true;
  const uses = candidates.filter(isPerson).map(({ subject }) => resemblance(name, subject.page.title));
  const asFirst = uses.filter((use) => use === 'first-word').length;
  return asFirst > 0 && asFirst >= uses.filter((use) => use === 'last-word').length;
}

function isPossible(mention: Mention, candidate: Candidate, candidates: readonly Candidate[]): boolean {
  const { subject, match, listed } = candidate;
  if (subject.kind !== 'article' || match === undefined) return false;
  if (subject.generic && mention.type !== 'other') return false;
  if (!fitsType(mention, subject)) return isClose(candidate) && outweighsType(mention, subject);
  if (isClose(candidate) || match === 'alias' || match === 'spelling') return true;
  if (subject.type === 'person') return match === 'last-word' || (match === 'initials' && listed === true);
  if (match === 'initials') return true;
  // "Congress" may be the Indian National Congress; a name that Wikipedia has never heard of is not part of another.
  return subject.type === 'organization' && candidates.some((other) => other.match === 'own');
}

function contextEvidence({ context }: Mention, subject: Subject): number {
  const shared = context.filter(({ name }) => subject.words.includes(` ${nameWords(name).join(' ')} `));
  // A message that puts a person in a city seldom means that they come from there.
  const weights = shared.map(({ type }) =>
    subject.type === 'person' && type === 'location' ? CITY_IN_COMMON : NAME_IN_COMMON,
  );
  return Math.max(0, ...weights);
}

function typeEvidence(mention: Mention, subject: Subject): number {
  if (mention.type === undefined) return 0;
  return Math.max(Math.log(subject.probabilities[mention.type]), OVERRULED_TYPE);
}

function prominence(bytes: number, rivals: readonly Candidate[]): number {
  const most = Math.max(bytes, ...rivals.map(({ subject }) => subject.page.bytes));
  return PROMINENCE * Math.log((bytes + STUB_BYTES) / (most + STUB_BYTES));
}

/**
 * The candidate that a mention most likely means, unless it is not clearly ahead of the others and of "none of these".
 * `unread` counts the further titles that resemble the name, which stand as rivals too.
 */
export function choose(mention: Mention, candidates: readonly Candidate[], unread = 0): Choice | undefined {
  const couldBeAnybody = isOneWord(mention) && isGivenName(mention, candidates);
  if (couldBeAnybody && mention.type === 'person' && !mention.doubtful) return undefined;
  const possible = candidates.filter(
    (candidate) => isPossible(mention, candidate, candidates) && !(couldBeAnybody && isPerson(candidate)),
  );
  if (possible.length === 0) return undefined;
  const fitting = possible.filter(({ subject }) => fitsType(mention, subject));
  const evidence = possible.map(({ subject, match, rank, listed }) => {
    // A surname's bearer, or a namesake abroad, must stand out among all that the search found.
    const farFetched = match === 'last-word' || (match !== 'own' && !subject.indian);
    const rivals = farFetched ? candidates : fitting.filter((rival) => rival.subject.indian || !subject.indian);
    return (
      MATCH[match as keyof typeof MATCH] +
      (listed ? LISTED : 0) +
      (subject.indian ? INDIAN : 0) +
      (rank === undefined ? 0 : TOP_HIT / (rank + 1)) +
      typeEvidence(mention, subject) +
      contextEvidence(mention, subject) +
      prominence(subject.page.bytes, rivals)
    );
  });
  const unreadRivals = Math.log(unread) + LISTED + prominence(0, possible) + (possible.some(isPerson) ? INDIAN : 0);
  const [, , ...scores] = toProbabilities([0, unreadRivals, ...evidence]);
  const score = Math.max(...scores);
  return score < MIN_SCORE ? undefined : { subject: possible[scores.indexOf(score)].subject, score };
}

/** Chooses among the pages under a name's own title, where no search could do better. */
export function settle(mention: Mention, own: readonly Candidate[]): Choice | undefined {
  // "Goa" is a state whatever "GOA" lists; but where "Aap" is an article and "AAP" a list, either may be meant.
  const maybeAcronym = mention.name === mention.name.toUpperCase() || mention.type === 'organization';
  const contested = own.some(({ subject }, at) => subject.kind !== 'article' && (at === 0 || maybeAcronym));
  const choice = choose(mention, own) ?? (maybeAcronym ? undefined : choose(mention, own.slice(0, 1)));
  if (choice === undefined) return undefined;
  const { indian, generic } = choice.subject;
  const plain = fitsType(mention, choice.subject) ? indian || !(contested || generic) : indian && !contested;
  return plain ? choice : undefined;
}

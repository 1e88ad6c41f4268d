import pLimit from 'p-limit';
import type { Span } from '../../models/annotation.ts';
import type { PageTyper } from '../../models/entities/page-typer.ts';
import { inBatches } from '../../store/batches.ts';
import type { Outcomes } from '../cache.ts';
import { Failure } from '../failure.ts';
import type { Encyclopedia } from '../wikipedia/encyclopedia.ts';
import type { Page } from '../wikipedia/pages.ts';
import { readingsOf, withoutCourtesies } from './parts.ts';
import { type Candidate, type Choice, choose, fitsType, type Mention } from './ranking.ts';
import { shortlist, toCandidates } from './shortlist.ts';
import { readSubject, type Subject } from './subject.ts';
import { titlesFor } from './titles.ts';

/** One part of a span that proved to be two names. Its offsets are into the name. */
export type LinkedPart = Span & Choice;

/** An article, two names with an article each, a failure, or undefined for no article. */
export type Resolution = Choice | LinkedPart[] | Failure | undefined;

export type Resolve = (mentions: readonly Mention[], signal: AbortSignal) => Promise<Resolution[]>;

type Pages = Outcomes<Page | null>;

/** A name that needs a search, with the pages under its own title. */
interface Unsettled {
  /** As it was typed. */
  readonly whole: Mention;
  /** Without its titles and honorifics, where it has no page with them. */
  readonly mention: Mention;
  readonly own: readonly Candidate[];
}

const MAX_NAME_LENGTH = 100;
// A group's candidates share requests. Groups finish in turn, so a deadline leaves some names linked, not all half done.
const SEARCHES_A_GROUP = 6;
const GROUPS_AT_ONCE = 2;

function failureAmong(titles: readonly string[], pages: Pages): Failure | undefined {
  return titles.map((title) => pages.get(title)).find((page) => page instanceof Failure);
}

const partTitles = ({ name }: Mention): string[] =>
  readingsOf(name).flatMap(({ parts }) => parts.flatMap(({ text }) => titlesFor(text)));

/** The procedure of Shah et al.: a name's own page; failing that, a search and the page's options; then its parts. */
export function createResolver(encyclopedia: Encyclopedia, typer: PageTyper): Resolve {
  const subjects = new WeakMap<Page, Subject>();

  function subjectOf(title: string, pages: Pages): Subject | undefined {
    const page = pages.get(title);
    if (!page || page instanceof Failure) return undefined;
    if (!subjects.has(page)) subjects.set(page, readSubject(page, typer));
    return subjects.get(page);
  }

  function ownCandidates(name: string, pages: Pages): Candidate[] {
    const found = titlesFor(name).flatMap((title) => subjectOf(title, pages) ?? []);
    return [...new Map(found.map((subject) => [subject.page.title, subject])).values()].map((subject) => ({
      subject,
      match: 'own',
    }));
  }

  function isWorthAsking({ name, type }: Mention): boolean {
    if (name.length > MAX_NAME_LENGTH || !/\p{L}/u.test(name)) return false;
    return type !== 'person' || !typer.isGivenName(withoutCourtesies(name));
  }

  /** The name's own article, where no search could do better. */
  function settle(mention: Mention, own: readonly Candidate[]): Choice | undefined {
    // "Goa" is a state whatever "GOA" lists; but where "Aap" is an article and "AAP" a list, either may be meant.
    const inCapitals = mention.name === mention.name.toUpperCase() || mention.type === 'organization';
    const contested = own.some(({ subject }, at) => subject.kind !== 'article' && (at === 0 || inCapitals));
    const choice = choose(mention, own) ?? (inCapitals ? undefined : choose(mention, own.slice(0, 1)));
    if (choice === undefined) return undefined;
    const { subject } = choice;
    const plain = fitsType(mention, subject)
      ? subject.indian || !(contested || subject.generic)
      : subject.indian && !contested;
    return plain ? choice : undefined;
  }

  /** Parts count only by an article of their own, and a lone word never as a person: "Rohan Tendulkar" is not Sachin. */
  function resolveParts(mention: Mention, pages: Pages): Resolution {
    for (const { parts, complete } of readingsOf(mention.name)) {
      const linked = parts.flatMap((part): LinkedPart[] => {
        const choice = settle({ ...mention, name: part.text, type: undefined }, ownCandidates(part.text, pages));
        if (choice === undefined || !choice.subject.confident || choice.subject.generic) return [];
        const lone = !/\s/.test(part.text);
        const doubted = lone && (['person', 'other'].includes(choice.subject.type) || typer.isGivenName(part.text));
        return doubted ? [] : [{ ...part, ...choice }];
      });
      if (linked.length < parts.length || !linked.some(({ subject }) => fitsType(mention, subject))) continue;
      if (complete) return linked;
      // What is added to a person's name is a title. What is added to any other name makes it another name.
      if (linked[0].subject.type === 'person' && linked[0].end === mention.name.length) return linked[0];
    }
    return undefined;
  }

  async function refine(group: readonly Unsettled[], signal: AbortSignal): Promise<Resolution[]> {
    const shortlists = await Promise.all(
      group.map(async ({ whole, mention, own }) => {
        const lists = own.filter(({ subject }) => subject.kind !== 'article').map(({ subject }) => subject.page.title);
        const findings = await encyclopedia.search({ name: mention.name, lists }, signal);
        if (findings instanceof Failure) return findings;
        const list = shortlist(mention.name, findings);
        const parts = own.length === 0 ? partTitles(whole) : [];
        return { ...list, titles: [...list.entries.map(({ title }) => title), ...parts] };
      }),
    );
    const pages = await encyclopedia.pages(
      shortlists.flatMap((list) => (list instanceof Failure ? [] : list.titles)),
      signal,
    );
    return group.map(({ whole, mention, own }, at) => {
      const list = shortlists[at];
      if (list instanceof Failure) return list;
      // With a candidate unread, the best of the rest might be the wrong one.
      const failure = failureAmong(list.titles, pages);
      if (failure !== undefined) return failure;
      const candidates = toCandidates(mention.name, own, list.entries, (title) => subjectOf(title, pages));
      return choose(mention, candidates, list.unread) ?? (own.length === 0 ? resolveParts(whole, pages) : undefined);
    });
  }

  return async (mentions, signal) => {
    const asked = mentions.filter(isWorthAsking);
    const forms = ({ name }: Mention): string[] => [name, withoutCourtesies(name)].flatMap(titlesFor);
    const pages = await encyclopedia.pages(asked.flatMap(forms), signal);
    const resolutions = new Map<Mention, Resolution>();
    const unsettled: Unsettled[] = [];
    for (const whole of asked) {
      const hasPage = ownCandidates(whole.name, pages).length > 0;
      const mention = hasPage ? whole : { ...whole, name: withoutCourtesies(whole.name) };
      const own = ownCandidates(mention.name, pages);
      const failure = failureAmong(forms(whole), pages);
      const choice = settle(mention, own);
      // A given name that may be something else, as Anand is a city, is so only by an Indian article of its own.
      if (mention.doubtful && typer.isGivenName(mention.name))
        resolutions.set(whole, failure ?? (choice?.subject.indian ? choice : undefined));
      else if (failure ?? choice) resolutions.set(whole, failure ?? choice);
      else unsettled.push({ whole, mention, own });
    }
    await pLimit(GROUPS_AT_ONCE).map(inBatches(unsettled, SEARCHES_A_GROUP), async (group) => {
      for (const [at, resolution] of (await refine(group, signal)).entries())
        resolutions.set(group[at].whole, resolution);
    });
    return mentions.map((mention) => resolutions.get(mention));
  };
}

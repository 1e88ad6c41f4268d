import pLimit from 'p-limit';
import type { PageTyper } from '../../models/entities/page-typer.ts';
import { inBatches } from '../../store/batches.ts';
import type { Outcomes } from '../cache.ts';
import { Failure } from '../failure.ts';
import type { Encyclopedia } from '../wikipedia/encyclopedia.ts';
import type { Page } from '../wikipedia/pages.ts';
import { type LinkedPart, linkParts, partsOf, withoutCourtesies } from './parts.ts';
import { type Candidate, type Choice, choose, type Mention, settle } from './ranking.ts';
import { shortlist, toCandidates } from './shortlist.ts';
import { readSubject, type Subject } from './subject.ts';
import { titlesFor } from './titles.ts';

/** An article, two names with an article each, a failure, or undefined for no article. */
export type Resolution = Choice | LinkedPart[] | Failure | undefined;

export type Resolve = (mentions: readonly Mention[], signal: AbortSignal) => Promise<Resolution[]>;

type Pages = Outcomes<Page | null>;

/** What Wikipedia has on a name, for all its mentions in one call. */
interface Dossier {
  readonly typed: string;
  /** Without its titles and honorifics, where it has no page with them. */
  readonly name: string;
  /** The pages under its own title. */
  readonly own: readonly Candidate[];
  readonly failure: Failure | undefined;
}

/** What a search adds to a dossier. */
type Refinement = { candidates: readonly Candidate[]; unread: number; pages: Pages } | Failure;

const MAX_NAME_LENGTH = 100;
// A group's candidates share requests. Groups finish in turn, so a deadline leaves some names linked, not all half done.
const SEARCHES_A_GROUP = 6;
const GROUPS_AT_ONCE = 2;

const ownTitles = (name: string): string[] => [...new Set([name, withoutCourtesies(name)])].flatMap(titlesFor);

function failureAmong(titles: readonly string[], pages: Pages): Failure | undefined {
  return titles.map((title) => pages.get(title)).find((page) => page instanceof Failure);
}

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
    const distinct = new Map(found.map((subject) => [subject.page.title, subject]));
    return Array.from(distinct.values(), (subject) => ({ subject, match: 'own' }));
  }

  function isWorthAsking({ name, type }: Mention): boolean {
    if (name.length > MAX_NAME_LENGTH || !/\p{L}/u.test(name)) return false;
    return type !== 'person' || !typer.isGivenName(withoutCourtesies(name));
  }

  async function openDossiers(names: readonly string[], signal: AbortSignal): Promise<Map<string, Dossier>> {
    const titles = names.map(ownTitles);
    const pages = await encyclopedia.pages(titles.flat(), signal);
    return new Map(
      names.map((typed, at) => {
        const asTyped = ownCandidates(typed, pages);
        const name = asTyped.length > 0 ? typed : withoutCourtesies(typed);
        const own = name === typed ? asTyped : ownCandidates(name, pages);
        return [typed, { typed, name, own, failure: failureAmong(titles[at], pages) }];
      }),
    );
  }

  async function refine(group: readonly Dossier[], signal: AbortSignal): Promise<[Dossier, Refinement][]> {
    const shortlists = await Promise.all(
      group.map(async ({ typed, name, own }) => {
        const lists = own.filter(({ subject }) => subject.kind !== 'article').map(({ subject }) => subject.page.title);
        const findings = await encyclopedia.search({ name, lists }, signal);
        if (findings instanceof Failure) return findings;
        const { entries, unread } = shortlist(name, findings);
        const partTitles = own.length === 0 ? partsOf(typed).flatMap(titlesFor) : [];
        return { entries, unread, titles: [...entries.map(({ title }) => title), ...partTitles] };
      }),
    );
    const titles = shortlists.flatMap((list) => (list instanceof Failure ? [] : list.titles));
    const pages = await encyclopedia.pages(titles, signal);
    return group.map((dossier, at) => {
      const list = shortlists[at];
      if (list instanceof Failure) return [dossier, list];
      const candidates = toCandidates(dossier.name, dossier.own, list.entries, (title) => subjectOf(title, pages));
      // With a candidate's page missing, the best of the rest might be the wrong one.
      return [dossier, failureAmong(list.titles, pages) ?? { candidates, unread: list.unread, pages }];
    });
  }

  function resolveByOwnPage(mention: Mention, { name, own, failure }: Dossier): Resolution | 'needs-search' {
    if (failure !== undefined) return failure;
    const choice = settle({ ...mention, name }, own);
    // A given name may be something else, as Anand is a city, but only by an Indian article of its own.
    if (mention.doubtful && typer.isGivenName(name)) return choice?.subject.indian ? choice : undefined;
    return choice ?? 'needs-search';
  }

  function resolveBySearch(mention: Mention, { name, own }: Dossier, refinement: Refinement): Resolution {
    if (refinement instanceof Failure) return refinement;
    const choice = choose({ ...mention, name }, refinement.candidates, refinement.unread);
    if (choice !== undefined || own.length > 0) return choice;
    return linkParts(mention, (part) => ownCandidates(part, refinement.pages), typer.isGivenName);
  }

  return async (mentions, signal) => {
    const asked = new Set(mentions.filter(isWorthAsking));
    const dossiers = await openDossiers([...new Set(Array.from(asked, ({ name }) => name))], signal);
    const dossierOf = ({ name }: Mention): Dossier => dossiers.get(name)!;
    const first = mentions.map((mention) =>
      asked.has(mention) ? resolveByOwnPage(mention, dossierOf(mention)) : undefined,
    );
    const unsettled = new Set(mentions.filter((_, at) => first[at] === 'needs-search').map(dossierOf));
    const groups = inBatches([...unsettled], SEARCHES_A_GROUP);
    const refinements = new Map((await pLimit(GROUPS_AT_ONCE).map(groups, (group) => refine(group, signal))).flat());
    return first.map((resolution, at) => {
      if (resolution !== 'needs-search') return resolution;
      const dossier = dossierOf(mentions[at]);
      return resolveBySearch(mentions[at], dossier, refinements.get(dossier)!);
    });
  };
}

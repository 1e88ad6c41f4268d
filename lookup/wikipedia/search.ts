import { unescape } from 'node:querystring';
import * as z from 'zod';
import { untilAborted } from '../deadline.ts';
import { Failure, Nonsense } from '../failure.ts';
import { askService } from '../json-service.ts';
import { reveal, type Secret } from '../settings.ts';
import type { Client } from './client.ts';
import type { Parameters } from './transport.ts';

export interface Search {
  readonly name: string;
  /** The pages that list what the name may mean. */
  readonly lists: readonly string[];
}

export const findingsSchema = z.object({
  /** Titles, best first. */
  hits: z.array(z.string()),
  /** The titles that the lists link to. */
  options: z.array(z.string()),
});

export type Findings = z.infer<typeof findingsSchema>;

export interface SearchOptions {
  readonly serpapiKey?: Secret;
  readonly serpapiUrl: string;
}

const titled = z.object({ title: z.string() });

const wikipediaReply = z.object({
  query: z.object({
    search: z.array(titled.extend({ redirecttitle: z.string().optional() })).optional(),
    pages: z.array(z.object({ links: z.array(titled).default([]) })).default([]),
  }),
});

type Listing = z.infer<typeof wikipediaReply>['query'];

const bingReply = z.object({
  // No results is a success too, with an `error` beside it.
  search_metadata: z.object({ status: z.literal('Success') }),
  organic_results: z.array(z.object({ link: z.string().optional() })).default([]),
});

const BING_STATUSES = {
  401: 'refused the key in KHICHDI_SERPAPI_KEY',
  403: 'refused the key in KHICHDI_SERPAPI_KEY',
  429: 'has no searches left for this hour or this plan',
};

const HITS = 10;
const ARTICLE_ADDRESS = /^https?:\/\/en\.(?:m\.)?wikipedia\.org\/wiki\/([^?#]+)/;

/** The words of a name, in lower case and without the signs that a search engine takes for operators. */
export function searchWords(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:'\p{L}+)?/gu) ?? []).join(' ');
}

// The first 500 links are enough: a name with more meanings than that is too common to link.
function optionParameters(lists: readonly string[]): Parameters {
  return lists.length === 0 ? {} : { titles: lists.join('|'), prop: 'links', plnamespace: 0, pllimit: 'max' };
}

const optionsIn = ({ pages }: Listing): string[] => pages.flatMap(({ links }) => links.map(({ title }) => title));

async function searchWikipedia(client: Client, { name, lists }: Search, signal: AbortSignal): Promise<Findings> {
  const search = { list: 'search', srsearch: name, srwhat: 'text', srlimit: HITS, srprop: 'redirecttitle' };
  const { query } = await client.query({ ...search, ...optionParameters(lists) }, wikipediaReply, signal);
  if (query.search === undefined) throw new Nonsense('wikipedia');
  // A hit by way of a redirect is kept under that title too, as it is the one that resembles the name.
  const hits = query.search.flatMap(({ title, redirecttitle }) => (redirecttitle ? [redirecttitle, title] : [title]));
  return { hits, options: optionsIn(query) };
}

async function searchBing(name: string, options: SearchOptions, signal: AbortSignal): Promise<string[]> {
  const key = await reveal(options.serpapiKey);
  if (key === undefined) throw new Failure('bing', 'has no key that could be read');
  const { organic_results: results } = await askService('bing', {
    url: options.serpapiUrl,
    query: { engine: 'bing', q: `${name} wikipedia`, cc: 'IN', api_key: key },
    reply: bingReply,
    statuses: BING_STATUSES,
    signal,
  });
  const paths = results.flatMap(({ link = '' }) => ARTICLE_ADDRESS.exec(link)?.[1] ?? []).slice(0, HITS);
  return paths.map((path) => unescape(path).replaceAll('_', ' '));
}

/** Searches for a name, and reads the options of its lists. With Wikipedia's own search, one request does both. */
export async function find(
  client: Client,
  search: Search,
  options: SearchOptions,
  signal: AbortSignal,
): Promise<Findings> {
  if (options.serpapiKey === undefined) return searchWikipedia(client, search, signal);
  const hits = await client.searchEngine(
    (attempt) => untilAborted('bing', attempt, searchBing(search.name, options, attempt)),
    signal,
  );
  if (search.lists.length === 0) return { hits, options: [] };
  const { query } = await client.query(optionParameters(search.lists), wikipediaReply, signal);
  return { hits, options: optionsIn(query) };
}

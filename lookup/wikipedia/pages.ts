import * as z from 'zod';
import { Nonsense } from '../failure.ts';
import type { Client } from './client.ts';

export const pageSchema = z.object({
  title: z.string(),
  url: z.string(),
  lead: z.string(),
  categories: z.array(z.string()),
  shortDescription: z.string().nullable(),
  wikidataId: z.string().nullable(),
  disambiguation: z.boolean(),
  /** The size of its wikitext, which is our measure of how well known the subject is. */
  bytes: z.number(),
});

export type Page = z.infer<typeof pageSchema>;

const renamings = z
  .array(z.object({ from: z.string(), to: z.string(), tofragment: z.string().optional() }))
  .default([]);

const listedPage = z.object({
  title: z.string(),
  ns: z.number().optional(),
  missing: z.boolean().optional(),
  fullurl: z.url({ protocol: /^https?$/ }).optional(),
  length: z.number().optional(),
  extract: z.string().optional(),
  categories: z.array(z.object({ title: z.string() })).optional(),
  pageprops: z.record(z.string(), z.string()).optional(),
});

const replySchema = z.object({
  continue: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  query: z.object({
    normalized: renamings,
    redirects: renamings,
    interwiki: z.array(z.object({ title: z.string() })).default([]),
    pages: z.array(listedPage).default([]),
  }),
});

type ListedPage = z.infer<typeof listedPage>;
type Listing = z.infer<typeof replySchema>['query'];

const TITLES_A_REQUEST = 50;
// Servers refuse an address past 8 KB, and a letter of an Indian script takes nine characters of it.
const MAX_ENCODED_LENGTH = 6000;
// 50 pages need three requests for their leads, and may need six for their categories.
const MAX_CONTINUATIONS = 10;
const MAX_LEAD_LENGTH = 1200;
const MAX_CATEGORIES = 60;

const PROPERTIES = {
  prop: 'info|pageprops|extracts|categories',
  inprop: 'url',
  ppprop: 'disambiguation|wikibase_item|wikibase-shortdesc',
  exintro: 1,
  explaintext: 1,
  exlimit: 'max',
  clshow: '!hidden',
  cllimit: 'max',
};

/** False where MediaWiki would read part of the text as a separator, a section or markup, or would rewrite it. */
export function isTitle(text: string): boolean {
  return (
    /^[^|#<>[\]{}%\p{Cc}\p{Cs}\p{Cn}\ufffd]+$/u.test(text) &&
    text === text.normalize() &&
    Buffer.byteLength(text) <= 255
  );
}

export function batchTitles(titles: readonly string[]): string[][] {
  const batches: string[][] = [];
  let length = Number.POSITIVE_INFINITY;
  for (const title of titles) {
    const added = encodeURIComponent(`${title}|`).length;
    if (length + added > MAX_ENCODED_LENGTH || batches.at(-1)?.length === TITLES_A_REQUEST) {
      batches.push([]);
      length = 0;
    }
    batches[batches.length - 1].push(title);
    length += added;
  }
  return batches;
}

/** The article that each title leads to, or null. */
export async function fetchPages(
  client: Client,
  titles: readonly string[],
  signal: AbortSignal,
): Promise<(Page | null)[]> {
  const pages = new Map<string, ListedPage>();
  let continuation = {};
  for (let turn = 0; turn <= MAX_CONTINUATIONS; turn++) {
    const reply = await client.query({ ...continuation, ...PROPERTIES, titles: titles.join('|') }, replySchema, signal);
    for (const page of reply.query.pages) {
      const earlier = pages.get(page.title);
      const categories = [...(earlier?.categories ?? []), ...(page.categories ?? [])];
      pages.set(page.title, { ...earlier, ...page, categories });
    }
    if (reply.continue === undefined) return titles.map((title) => follow(title, reply.query, pages));
    continuation = reply.continue;
  }
  throw new Nonsense('wikipedia');
}

function follow(
  asked: string,
  { normalized, redirects, interwiki }: Listing,
  pages: Map<string, ListedPage>,
): Page | null {
  const passed = new Set<string>();
  let title = normalized.find(({ from }) => from === asked)?.to ?? asked;
  for (;;) {
    const redirect = redirects.find(({ from }) => from === title);
    if (redirect === undefined) break;
    // A redirect to a section leads to an article about something else: a list, a parent company, a relative.
    if (redirect.tofragment !== undefined || passed.has(title)) return null;
    passed.add(title);
    title = redirect.to;
  }
  const page = pages.get(title);
  if (page !== undefined) return page.ns === 0 && !page.missing ? toPage(page) : null;
  if (interwiki.some((other) => other.title === title)) return null;
  // Silence about a title must not be cached as "no such page".
  throw new Nonsense('wikipedia');
}

function toPage({ title, fullurl, length = 0, extract = '', categories = [], pageprops = {} }: ListedPage): Page {
  if (fullurl === undefined) throw new Nonsense('wikipedia');
  return {
    title,
    url: fullurl,
    lead: extract.trim().slice(0, MAX_LEAD_LENGTH),
    categories: categories.slice(0, MAX_CATEGORIES).map((category) => category.title.replace(/^[^:]*:/, '')),
    shortDescription: pageprops['wikibase-shortdesc'] ?? null,
    wikidataId: pageprops.wikibase_item ?? null,
    disambiguation: 'disambiguation' in pageprops,
    bytes: length,
  };
}

import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMON_FAULTS, listenOnLoopback, sendJson } from './loopback.ts';
import { WIKI_PAGES, type WikiPage } from './wiki-pages.ts';

const FAULTS = {
  ...COMMON_FAULTS,
  tooMany: (response: ServerResponse) => void response.writeHead(429, { 'retry-after': '30' }).end('Too many requests'),
  maxlag: (response: ServerResponse) =>
    sendJson(response, { error: { code: 'maxlag', info: 'Waiting for db1: 7 seconds lagged.' } }),
  apiError: (response: ServerResponse) => sendJson(response, { error: { code: 'internal', info: 'It broke.' } }),
  noPages: (response: ServerResponse) => sendJson(response, { query: { pages: [] } }),
  endless: (response: ServerResponse) => sendJson(response, { continue: { excontinue: 1 }, query: { pages: [] } }),
  huge: (response: ServerResponse) => void response.write(`{"query":"${'x'.repeat(5_000_000)}`),
  // SerpApi and Google quote the address, key and all, in some errors.
  badKey: (response: ServerResponse) => sendJson(response, { error: `Invalid key: ${response.req.url}` }, 401),
};

export type WikipediaFault = keyof typeof FAULTS;

const EXTRACTS_A_REPLY = 20;

function search(pages: WikiPage[], query: string) {
  const words = query.split(' ');
  const holds = (text: string) =>
    words.every((word) =>
      text
        .toLowerCase()
        .split(/[^\p{L}\d]+/u)
        .includes(word),
    );
  return pages.filter((page) => !page.redirect && holds(`${page.title} ${page.lead}`)).map(({ title }) => ({ title }));
}

function answer(pages: WikiPage[], query: URLSearchParams) {
  const byTitle = new Map(pages.map((page) => [page.title, page]));
  const asked = query.get('titles')?.split('|') ?? [];
  if (asked.length > 50) return { error: { code: 'toomanyvalues', info: 'Too many values supplied for "titles".' } };
  const redirects = asked.flatMap((from) => {
    const [to, tofragment] = byTitle.get(from)?.redirect?.split('#') ?? [];
    return to ? [{ from, to, tofragment }] : [];
  });
  const titles = [...new Set(asked.map((title) => redirects.find(({ from }) => from === title)?.to ?? title))];
  const present = titles.filter((title) => byTitle.has(title));
  const first = Number(query.get('excontinue') ?? 0);
  const withExtract = present.slice(first, first + EXTRACTS_A_REPLY);
  const describe = (title: string) => {
    const page = byTitle.get(title);
    if (page === undefined) return { ns: 0, title, missing: true };
    if (query.get('prop') === 'links') return { ns: 0, title, links: page.links?.map((link) => ({ title: link })) };
    const extract = withExtract.includes(title) ? page.lead : undefined;
    if (first > 0) return { ns: 0, title, extract };
    return {
      ns: 0,
      title,
      extract,
      fullurl: `https://en.wikipedia.org/wiki/${encodeURI(title.replaceAll(' ', '_'))}`,
      length: page.bytes ?? 500,
      categories: page.categories?.map((category) => ({ title: `Category:${category}` })),
      pageprops: { ...page.properties, ...(page.disambiguation && { disambiguation: '' }) },
    };
  };
  const more = present.length > first + EXTRACTS_A_REPLY;
  return {
    continue: more ? { excontinue: first + EXTRACTS_A_REPLY, continue: '||info|pageprops|categories' } : undefined,
    query: {
      redirects,
      pages: titles.map(describe).reverse(),
      search: query.has('srsearch') ? search(pages, query.get('srsearch')!).slice(0, 10) : undefined,
    },
  };
}

function answerAsBing(pages: WikiPage[], query: URLSearchParams) {
  const results = search(pages, query.get('q')!.replace(/ wikipedia$/, '')).map(({ title }) => ({
    link: `https://en.wikipedia.org/wiki/${encodeURIComponent(title.replaceAll(' ', '_'))}`,
  }));
  const outcome =
    results.length > 0
      ? { organic_results: [{ link: 'https://example.org/wiki/Delhi' }, ...results] }
      : { error: 'No results.' };
  return { search_metadata: { status: 'Success' }, ...outcome };
}

/** Wikipedia's API and SerpApi on loopback. Set `fault`, `bingFault` or `delayMs` at any time. */
export async function startFakeWikipedia(pages = WIKI_PAGES) {
  const state = {
    fault: undefined as WikipediaFault | undefined,
    bingFault: undefined as WikipediaFault | undefined,
    delayMs: 0,
    requests: [] as { query: URLSearchParams; userAgent?: string }[],
    bingRequests: [] as URLSearchParams[],
    /** The requests that are open now, and the most that ever were. */
    open: 0,
    mostAtOnce: 0,
  };
  const { origin, close } = await listenOnLoopback((request, response) => {
    const { pathname, searchParams: query } = new URL(request.url!, origin);
    const isBing = pathname === '/search.json';
    if (isBing) state.bingRequests.push(query);
    else state.requests.push({ query, userAgent: request.headers['user-agent'] });
    state.mostAtOnce = Math.max(state.mostAtOnce, ++state.open);
    response.on('close', () => state.open--);
    const fault = isBing ? state.bingFault : state.fault;
    void sleep(state.delayMs).then(() => {
      if (fault) FAULTS[fault](response);
      else sendJson(response, (isBing ? answerAsBing : answer)(pages, query));
    });
  });
  const settings = {
    wikipediaUrl: `${origin}/w/api.php`,
    wikipediaContact: 'tests@example.org',
    serpapiUrl: `${origin}/search.json`,
  };
  const env = {
    KHICHDI_WIKIPEDIA_URL: settings.wikipediaUrl,
    KHICHDI_WIKIPEDIA_CONTACT: settings.wikipediaContact,
    KHICHDI_SERPAPI_URL: settings.serpapiUrl,
  };
  return Object.assign(state, { settings, env, close });
}

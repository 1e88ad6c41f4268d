import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { createLinker, createMemoryStore } from '../../lookup/index.ts';
import { LINKING_CASES, message, titlesOf } from '../lookup/messages.ts';
import { khichdi, scratchFolder } from '../support/command.ts';
import { startMediaWiki } from '../support/mediawiki.ts';
import { article, WIKI_PAGES } from '../support/wiki-pages.ts';

// More leads than one reply holds (20), and more categories (500). Only the last category says what each page is.
const CROWD = Array.from({ length: 24 }, (_, at) =>
  article(`Crowd ${at}`, `Crowd ${at} exists.`, [
    ...Array.from({ length: 24 }, (_, rank) => `${rank} filler`),
    'Living people',
  ]),
);

const wiki = await startMediaWiki([...WIKI_PAGES, ...CROWD]);
afterAll(() => wiki.close());

function countingLinker() {
  const counted = { requests: 0 };
  const { link } = createLinker({
    ...wiki.settings,
    store: createMemoryStore(),
    linkDeadlineMs: 120_000,
    onEvent({ type }) {
      if (type === 'request') counted.requests++;
    },
  });
  return Object.assign(counted, { link });
}

test.each(LINKING_CASES)('%s', async (_why, marked, titles) => {
  expect(titlesOf(await countingLinker().link(message(marked)))).toEqual(titles);
});

test('five names cost one request, an ambiguous one two more, and a cached one none', async () => {
  const linker = countingLinker();
  await linker.link(message('[L delhi] [L bombay] [P Virat Kohli] [O BJP] [X Sholay]'));
  expect(linker.requests).toBe(1);
  await linker.link(message('[O AAP] [L jaipur]'));
  expect(linker.requests).toBe(4);
  await linker.link(message('[O aap] [L DELHI]'));
  expect(linker.requests).toBe(4);
});

test('leads and categories are followed through their continuations', async () => {
  const linker = countingLinker();
  const { entities } = await linker.link(message(CROWD.map(({ title }) => `[P? ${title}]`).join(' ')));
  expect(entities.map(({ link }) => link?.description)).toEqual(CROWD.map(({ title }) => `${title} exists`));
  expect(linker.requests).toBe(2);
});

test('no odd name spoils the batch that it is in', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', minLength: 1, maxLength: 2 }),
    fc.constantFrom(
      ...'Delhi Talk: User: Media: Special: wikipedia: : _ / .. ~~~ &lt; & " ǰ ß İ ﬁ ़ क़ \u200e \u00a0 ::1'.split(' '),
    ),
  );
  const names = fc
    .sample(fc.array(piece, { minLength: 1, maxLength: 4 }), { seed: 1, numRuns: 300 })
    .map((pieces) => pieces.join(''));
  const { linkAll } = createLinker({
    ...wiki.settings,
    store: createMemoryStore(),
    patient: true,
    wikipediaRate: 10_000,
    linkDeadlineMs: 120_000,
  });
  const linked = await linkAll(names.map((name) => message(`[L ${name}]`)));
  expect(linked.flatMap(({ entities }) => entities).filter(({ linkError }) => linkError)).toEqual([]);
});

async function linkByCommand(text: string) {
  const env = { ...wiki.env, KHICHDI_CACHE_FOLDER: scratchFolder(), KHICHDI_LINK_DEADLINE_MS: '120000' };
  const { stdout, stderr, status } = await khichdi(['--link', '--format', 'jsonl', text], { env });
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout).entities;
}

test('khichdi --link gives an organisation and a place, each with its article', async () => {
  expect(await linkByCommand('AAP ne delhi me rally ki')).toMatchObject([
    {
      text: 'AAP',
      type: 'organization',
      link: { title: 'Aam Aadmi Party', url: expect.stringContaining(wiki.origin) },
    },
    { text: 'delhi', type: 'location', link: { title: 'Delhi', wikidataId: 'Q1353' } },
  ]);
});

test('khichdi --link gives a friend no link, and their town one', async () => {
  expect(await linkByCommand('rohan kal ratnagiri se aayega')).toMatchObject([
    { text: 'rohan', type: 'person', linkStatus: 'no-article' },
    { text: 'ratnagiri', type: 'location', link: { title: 'Ratnagiri' } },
  ]);
});

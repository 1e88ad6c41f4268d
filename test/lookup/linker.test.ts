import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { createLinker, createMemoryStore, MAX_NAMES } from '../../lookup/index.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import { LINKING_CASES, message, titlesOf } from './messages.ts';

const wikipedia = await startFakeWikipedia();
afterAll(wikipedia.close);

const options = { ...wikipedia.settings, linkDeadlineMs: 30_000, wikipediaRate: 10_000 };
const linker = createLinker({ ...options, store: createMemoryStore() });

describe.each([
  ["Wikipedia's search", linker],
  ['Bing', createLinker({ ...options, store: createMemoryStore(), serpapiKey: 'key' })],
])('with %s', (_, { link }) => {
  test.each(LINKING_CASES)('%s', async (_why, marked, titles) => {
    expect(titlesOf(await link(message(marked)))).toEqual(titles);
  });
});

test('a link has a title, an address, a description, a Wikidata id and a score', async () => {
  const [delhi, mumbai] = (await linker.link(message('[L delhi] se [L mumbai]'))).entities;
  expect(delhi.link).toEqual({
    title: 'Delhi',
    url: 'https://en.wikipedia.org/wiki/Delhi',
    description: 'Capital territory of India',
    wikidataId: 'Q1353',
    score: expect.closeTo(1, 1),
  });
  expect(mumbai.link).toMatchObject({
    description: 'Mumbai is the capital city of the Indian state of Maharashtra',
    wikidataId: null,
  });
});

test('a confident page settles a doubtful type, in the span and its tokens, and leaves the input alone', async () => {
  const input = message('[P? ratnagiri] se [L? Virat Kohli] aur [O Mumbai]');
  const before = structuredClone(input);
  const { entities, tokens } = await linker.link(input);
  expect(entities.map(({ type }) => type)).toEqual(['location', 'person', 'organization']);
  expect(tokens.map(({ label }) => label)).toEqual(['NE_L', 'hi', 'NE_P', 'NE_P', 'hi', 'NE_O']);
  expect(input).toEqual(before);
});

test("an unsure page leaves the tagger's type", async () => {
  const vague = await startFakeWikipedia([{ title: 'Zorblat', lead: 'Zorblat.' }]);
  const { link } = createLinker({ ...vague.settings, store: createMemoryStore() });
  const { entities, tokens } = await link(message('[O? Zorblat]')).finally(vague.close);
  expect(entities).toMatchObject([{ type: 'organization', link: { title: 'Zorblat' } }]);
  expect(tokens[0].label).toBe('NE');
});

test('a span that proves to be two names becomes two entities', async () => {
  const { entities, tokens } = await linker.link(message('kal [P Virat Kohli  Mumbai] me'));
  expect(entities).toMatchObject([
    { text: 'Virat Kohli', start: 4, end: 15, type: 'person' },
    { text: 'Mumbai', start: 17, end: 23, type: 'location' },
  ]);
  expect(tokens.map(({ label }) => label)).toEqual(['hi', 'NE_P', 'NE_P', 'NE_L', 'hi']);
});

test('a name with an ending is looked up by its stem', async () => {
  const input = message('[L Kolkatay] jabo');
  expect(titlesOf(await linker.link({ ...input, entities: [{ ...input.entities[0], stem: 'Kolkata' }] }))).toEqual([
    'Kolkata',
  ]);
});

test('the same name is linked anew for each message', async () => {
  const linked = await linker.linkAll([message('[P Modi] [O BJP]'), message('kuch nahi'), message('[P Modi] [X IPL]')]);
  expect(linked.map((annotation) => titlesOf(annotation)[0])).toEqual(['Narendra Modi', undefined, 'Lalit Modi']);
});

test.each([
  ['modi', 'Narendra Modi', 'person'],
  [' AAP ', 'Aam Aadmi Party', 'organization'],
  ['sholay', 'Sholay', 'other'],
  ['dhoni', 'MS Dhoni', 'person'],
  ['rohan', undefined, 'other'],
  ['tanmayee', undefined, 'other'],
  ['', undefined, 'other'],
])('lookUp(%j)', async (name, title, type) => {
  const entity = await linker.lookUp(name);
  expect([entity.link?.title, entity.type]).toEqual([title, type]);
});

test('any text gets an answer', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary', maxLength: 30 }), async (name) => {
      expect((await linker.lookUp(name)).linkStatus).toBe('no-article');
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('too many names, or no annotation, is refused before any request', async () => {
  const before = wikipedia.requests.length;
  const names = Array.from({ length: MAX_NAMES + 1 }, (_, at) => `[L Town${at}]`).join(' ');
  await expect(linker.link(message(names))).rejects.toMatchObject({ code: 'TOO_MANY_NAMES', value: MAX_NAMES + 1 });
  await expect(linker.link('Delhi' as never)).rejects.toMatchObject({ code: 'NOT_AN_ANNOTATION' });
  expect(wikipedia.requests.length).toBe(before);
});

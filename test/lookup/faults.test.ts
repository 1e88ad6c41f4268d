import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import type { WikipediaFault } from '../support/fake-wikipedia.ts';
import { message } from './messages.ts';
import { later, setUp } from './setup.ts';

const MINUTE = 60_000;
const SLOW = new Set(['silent', 'stalled']);

test.each<[WikipediaFault, string]>([
  ['silent', 'did not answer in time'],
  ['stalled', 'did not answer in time'],
  ['reset', 'could not be reached'],
  ['down', 'failed (HTTP 500)'],
  ['apiError', 'refused the request'],
  ['html', 'makes no sense'],
  ['empty', 'makes no sense'],
  ['null', 'makes no sense'],
  ['noPages', 'makes no sense'],
  ['endless', 'makes no sense'],
  ['huge', 'makes no sense'],
])('Wikipedia %s: the offline result, the reason, and nothing kept', async (fault, reason) => {
  const { wikipedia, linker } = await setUp();
  const input = message('[L delhi] me');
  wikipedia.fault = fault;
  expect(await linker(SLOW.has(fault) ? { linkDeadlineMs: 500 } : {}).link(input)).toEqual({
    ...input,
    entities: [{ ...input.entities[0], linkStatus: 'unavailable', linkError: expect.stringContaining(reason) }],
  });
  await vi.waitFor(() => expect(wikipedia.open).toBe(0));
  wikipedia.fault = undefined;
  expect(await linker().titles('[L delhi] me')).toEqual(['Delhi']);
});

test.each<WikipediaFault>(['silent', 'reset', 'html', 'empty', 'badKey', 'tooMany'])(
  'Bing %s: only the ambiguous name is unavailable, and the key is in no error',
  async (fault) => {
    const { wikipedia, linker, events } = await setUp();
    wikipedia.bingFault = fault;
    const { link } = linker({ serpapiKey: async () => 'hush-hush', linkDeadlineMs: 1500 });
    const { entities } = await link(message('[O AAP] [L delhi]'));
    expect(entities).toMatchObject([
      { linkStatus: 'unavailable', linkError: expect.stringContaining('Bing') },
      { linkStatus: 'linked' },
    ]);
    expect(wikipedia.bingRequests[0].get('api_key')).toBe('hush-hush');
    expect(JSON.stringify([entities, events])).not.toContain('hush');
    expect(JSON.stringify(events)).not.toMatch(/aap|delhi/i);
  },
);

test('a process ends by itself while Wikipedia stays silent', async () => {
  const { wikipedia } = await setUp();
  wikipedia.fault = 'silent';
  const options = { ...wikipedia.settings, cacheFolder: scratchFolder(), linkDeadlineMs: 2000 };
  const script = `import { createLinker } from 'khichdi/lookup';
    console.log((await createLinker(${JSON.stringify(options)}).lookUp('Delhi')).linkStatus);`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], {
    timeout: 30_000,
  });
  expect([stdout, wikipedia.requests.length]).toEqual(['unavailable\n', 1]);
});

describe("Wikimedia's rules", () => {
  test('the User-Agent holds the contact, and every request a maxlag', async () => {
    const { wikipedia, linker } = await setUp();
    await linker().titles('[L delhi]');
    expect(wikipedia.requests[0].userAgent).toMatch(/^Khichdi\/[\d.]+ \(tests@example.org\)/);
    expect(wikipedia.requests[0].query.get('maxlag')).toBe('5');
  });

  test.each<WikipediaFault>(['tooMany', 'maxlag'])(
    '%s pauses every linker on the store for a minute',
    async (fault) => {
      const { wikipedia, linker } = await setUp();
      wikipedia.fault = fault;
      expect(await linker().error('[L delhi]')).toContain('pause');
      wikipedia.fault = undefined;
      later(MINUTE - 10_000);
      const other = linker();
      expect(await other.error('[L mumbai]')).toContain('pause');
      expect(wikipedia.requests).toHaveLength(1);
      later(10_000);
      expect(await other.titles('[L mumbai]')).toEqual(['Mumbai']);
    },
  );

  test('with no contact, all linkers share 10 requests a minute, and the error names the setting', async () => {
    const { wikipedia, linker } = await setUp();
    const anonymous = () => linker({ wikipediaContact: undefined });
    for (const town of ['Aa', 'Bb', 'Cc', 'Dd', 'Ee'])
      expect(await anonymous().titles(`[L ${town}]`)).toEqual(['no-article']);
    expect(await anonymous().error('[L delhi]')).toMatch(/10 requests a minute.*KHICHDI_WIKIPEDIA_CONTACT/);
    expect(wikipedia.requests).toHaveLength(10);
    later(MINUTE);
    expect(await anonymous().titles('[L delhi]')).toEqual(['Delhi']);
  });

  test('a search holds no operator', async () => {
    const { wikipedia, linker } = await setUp();
    await linker().titles('[O insource:/a.*/ OR -"b"~ !c?]');
    expect(wikipedia.requests.flatMap(({ query }) => query.get('srsearch') ?? [])).toEqual(['insource a or b c']);
  });
});

describe('a patient linker', () => {
  test('waits for the rate limit, past its deadline, and says why once', async () => {
    const { linker, events } = await setUp();
    await linker({ wikipediaRate: 1 }).titles('[L mumbai]');
    later(MINUTE - 2500);
    expect(await linker({ wikipediaRate: 1, patient: true, linkDeadlineMs: 1500 }).titles('[L delhi]')).toEqual([
      'Delhi',
    ]);
    expect(events.filter(({ type }) => type === 'wait')).toMatchObject([
      { reason: expect.stringContaining('a minute') },
    ]);
  });

  test('tries again after a passing fault', async () => {
    const { wikipedia, linker } = await setUp();
    wikipedia.fault = 'down';
    const { titles } = linker({
      patient: true,
      onEvent({ type }) {
        if (type === 'failure') wikipedia.fault = undefined;
      },
    });
    expect(await titles('[L delhi]')).toEqual(['Delhi']);
  });

  test('stops asking a Wikipedia that stays silent', async () => {
    const { wikipedia, linker, events } = await setUp();
    wikipedia.fault = 'silent';
    const { titles } = linker({ patient: true, linkDeadlineMs: 100 });
    for (const town of ['Aa', 'Bb', 'Cc', 'Dd']) expect(await titles(`[L ${town}]`)).toEqual(['unavailable']);
    expect(events.filter(({ type }) => type === 'request')).toHaveLength(6);
  });
});

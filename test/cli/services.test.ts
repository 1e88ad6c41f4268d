import { expect, onTestFinished, test } from 'vitest';
import { saved } from '../files/support.ts';
import { khichdi, scratchFolder } from '../support/command.ts';
import { startFakeTranslation } from '../support/fake-translation.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';

async function startWikipedia() {
  const wikipedia = await startFakeWikipedia();
  onTestFinished(() => wikipedia.close());
  return { wikipedia, env: { ...wikipedia.env, KHICHDI_CACHE_FOLDER: scratchFolder() } };
}

test('--link lists each name with its article, and without it nothing is asked', async () => {
  const { wikipedia, env } = await startWikipedia();
  await khichdi(['kal Delhi jaana hai'], { env });
  expect(wikipedia.requests).toEqual([]);
  expect((await khichdi(['--link', 'kal Delhi jaana hai'], { env })).stdout).toMatch(/Delhi {2}location +http\S+Delhi/);
});

test('--link on a file looks each name up once', async () => {
  const { wikipedia, env } = await startWikipedia();
  const input = 'kal Delhi jaana hai\n'.repeat(450);
  const { stdout } = await khichdi(['--link', '--format', 'csv'], { env, input });
  expect(stdout.match(/http\S+Delhi/g)).toHaveLength(450);
  expect(wikipedia.requests.filter(({ query }) => query.get('titles')?.includes('Delhi'))).toHaveLength(1);
});

test('when Wikipedia is down, the offline result comes with the reason', async () => {
  const { wikipedia, env } = await startWikipedia();
  wikipedia.fault = 'down';
  expect(await khichdi(['--link', 'kal Delhi jaana hai'], { env })).toEqual({
    stdout: expect.stringMatching(/Delhi {2}location +could not be looked up/),
    stderr: expect.stringMatching(/^Some names were not looked up\. \w+/),
    status: 0,
  });
});

test("--via gives the service's English, or the gloss and why", async () => {
  const service = await startFakeTranslation(() => 'How many doors are there?');
  onTestFinished(() => service.close());
  const translate = (input: string, ...text: string[]) =>
    khichdi(['translate', '--via', 'google', ...text], { env: service.env, input });
  const fluent = { stdout: 'How many doors are there?\n', stderr: '', status: 0 };
  expect([await translate('', 'koto dorja ache'), await translate('koto dorja ache')]).toEqual([fluent, fluent]);

  service.fault = 'down';
  expect((await translate('', 'koto dorja ache')).stderr).toMatch(/^This is the word-by-word gloss\. .*Google/);
  expect((await translate('koto dorja ache')).stderr).toMatch(/^1 row kept the offline result\. .*Google/);
});

test('--via amazon prints the English and nothing else', async () => {
  const service = await startFakeTranslation(() => 'How many doors?');
  onTestFinished(() => service.close());
  const result = await khichdi(['translate', '--via', 'amazon', 'koto dorja ache'], { env: service.env });
  expect(result).toEqual({ stdout: 'How many doors?\n', stderr: '', status: 0 });
});

test('a cache that cannot be written is told of, and the links still come', async () => {
  const { env } = await startWikipedia();
  const notAFolder = saved('cache', '');
  const result = await khichdi(['--link', 'kal Delhi jaana hai'], {
    env: { ...env, KHICHDI_CACHE_FOLDER: notAFolder },
  });
  expect(result).toMatchObject({ stdout: expect.stringContaining('http'), stderr: expect.stringMatching(/cache/i) });
});

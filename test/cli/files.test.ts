import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { saved } from '../files/support.ts';
import { COMMAND, khichdi, scratchFolder } from '../support/command.ts';

const beside = (path: string, name: string) => join(dirname(path), name);

test('annotates a file as Excel saved it, with a summary', async () => {
  const input = saved(
    'comments.csv',
    '\ufeffComments,\r\nID,Text\r\n1,"kal Delhi me\nModi ka speech tha"\r\n2,=नहीं\r\n',
  );
  const output = beside(input, 'out.csv');
  const result = await khichdi(['annotate', '--file', input, '--column', 'text', '--output', output, '--summary']);
  expect(result).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/█.*Hindi[^]*Mixing index[^]*Delhi/),
  });
  expect(Papa.parse(readFileSync(output, 'utf8'), { header: true, skipEmptyLines: true }).data).toMatchObject([
    { ID: '1', khichdi_language: 'hi', khichdi_places: 'Delhi' },
    { ID: '2', Text: "'=नहीं" },
  ]);
});

test("the output's name chooses its format and compression", async () => {
  const input = saved('in.txt.gz', gzipSync('kal milte hai\n'));
  await khichdi(['-f', input, '-o', beside(input, 'out.conll.gz')]);
  expect(gunzipSync(readFileSync(beside(input, 'out.conll.gz'))).toString()).toBe('kal\thi\nmilte\thi\nhai\thi\n\n');
});

test('a bad row is reported by its line, and the run goes on to a count and status 1', async () => {
  const { stdout, stderr, status } = await khichdi([], { input: '{"text":"kal"}\n{oops\n{"text":"haan"}\n' });
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => 'khichdi_error' in JSON.parse(line)),
  ).toEqual([false, true, false]);
  expect(stderr).toMatch(/^Line 2: .*\[BAD_JSON\]\nkhichdi: 1 bad row of 3\./);
  expect(status).toBe(1);
});

test('the input is never overwritten, under any name', async () => {
  const input = saved('in.txt', 'kal\n');
  linkSync(input, beside(input, 'link.txt'));
  for (const output of [input, beside(input, 'link.txt')]) {
    expect((await khichdi(['-f', input, '-o', output])).stderr).toContain('OUTPUT_IS_INPUT');
  }
  expect(readFileSync(input, 'utf8')).toBe('kal\n');
});

test('a run that fails midway leaves the earlier output as it was', async () => {
  const lines = Array.from({ length: 30_000 }, (_, index) => `kal ${index}\n`).join('');
  const input = saved('in.txt.gz', gzipSync(lines).subarray(0, -100));
  writeFileSync(beside(input, 'out.jsonl'), 'earlier');
  expect((await khichdi(['-f', input, '-o', beside(input, 'out.jsonl')])).stderr).toContain('FILE_DAMAGED');
  expect(readdirSync(dirname(input))).toEqual(['in.txt.gz', 'out.jsonl']);
  expect(readFileSync(beside(input, 'out.jsonl'), 'utf8')).toBe('earlier');
});

test('Ctrl-C leaves nothing behind', async () => {
  const folder = scratchFolder();
  const child = spawn(process.execPath, [COMMAND, '-o', join(folder, 'out.jsonl')]);
  child.stdin.write('kal milte hai\n');
  await expect.poll(() => readdirSync(folder), { timeout: 30_000 }).toEqual([expect.stringMatching(/\.partial$/)]);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect(readdirSync(folder)).toEqual([]);
});

test('a closed pipe ends quietly', async () => {
  const child = spawn(process.execPath, [COMMAND, '-f', saved('in.txt', 'kal milte hai\n'.repeat(50_000))]);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
});

test('threads give the same rows, bad rows and summary as one thread does', async () => {
  const messages = ['chai tapri pe aao', 'Pune me meeting hai', 'a,b', 'ami bhalo achi'];
  // The padding makes the file large enough for threads, at little cost.
  const rows = Array.from({ length: 9000 }, (_, index) => `${index},${messages[index % 4]},${'x'.repeat(1000)}\n`);
  const input = saved('in.csv', `id,text,padding\n${rows.join('')}`);
  const names = saved('names.txt', 'chai tapri,org');
  const [one, two] = await Promise.all(
    ['1', '2'].map((workers) => khichdi(['-f', input, '--names', names, '--summary', '--workers', workers])),
  );
  expect(one.stderr).toMatch(/2250 {2}chai tapri[^]*2,250 bad rows of 9,000/);
  expect(two.stderr).toBe(one.stderr);
  expect(two.stdout === one.stdout).toBe(true);
});

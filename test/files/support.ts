import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import { type FileRequest, processFile } from '../../files/process-file.ts';
import type { Analyzer } from '../../models/analyzer.ts';
import { checkText } from '../../models/text/limits.ts';
import { scratchFolder } from '../support/command.ts';

/** Labels by rule, so that no retraining changes these tests: a capital makes a place, and "the" is English. */
export const analyzer: Analyzer = {
  annotate(text, { pretokenized } = {}) {
    checkText(text);
    const tokens = [...text.matchAll(pretokenized ? /\S+/g : /[\p{L}\p{M}]+|\S/gu)].map(({ 0: word, index }) => {
      const label = /^[A-Z]/.test(word) ? 'NE_L' : word === 'the' ? 'en' : /^\p{L}/u.test(word) ? 'hi' : 'X';
      return { text: word, start: index, end: index + word.length, label, confidence: 1 };
    });
    return {
      text,
      language: tokens.length > 0 ? 'hi' : null,
      languages: {},
      mixingIndex: text.includes('the') ? 50 : 0,
      tokens,
      entities: tokens.filter(({ label }) => label === 'NE_L').map((token) => ({ ...token, type: 'location' })),
    };
  },
  transliterate: (text) => ({ text: text.replaceAll('kal', 'कल'), language: 'hi', words: [] }),
  translate: (text) => ({ text: text.replaceAll('kal', 'tomorrow'), method: 'gloss', words: [] }),
  classify: () => ({ type: 'TEMP', confidence: 0.9, scores: { TEMP: 0.9 }, isQuestion: true }),
  languages: () => ['en', 'hi'],
  versions: () => ({}),
};

export async function run(name: string, contents: string | Buffer, request: Partial<FileRequest> = {}) {
  const started = await processFile({ job: 'annotate', analyzer, name, input: [Buffer.from(contents)], ...request });
  const bytes = await buffer(started.output);
  const text = bytes.toString();
  return {
    ...started,
    ...started.report(),
    bytes,
    text,
    objects: () =>
      text
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    table: (delimiter = ',') => Papa.parse<string[]>(text.replace(/\r?\n$/, ''), { delimiter }).data,
  };
}

/** The text that each row of a file was understood to hold, or the code of its fault. */
export async function texts(name: string, contents: string | Buffer, request: Partial<FileRequest> = {}) {
  const found: string[] = [];
  const keep = (text: string) => {
    found.push(text);
    return '';
  };
  await run(name, contents, {
    ...request,
    writer: { row: ({ text }) => keep(text), badRow: (_, { code }) => keep(code) },
  });
  return found;
}

export function saved(name: string, contents: string | Buffer) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}

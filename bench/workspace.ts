import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { countWords } from './measure.ts';
import { take } from './texts.ts';

const folder = mkdtempSync(join(tmpdir(), 'khichdi-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
let files = 0;

export const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A new path in a folder that goes when the run ends. */
export const scratchPath = (extension = ''): string => join(folder, `${++files}${extension}`);

export function writeLines(lines: readonly string[]): string {
  const path = scratchPath('.txt');
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

export interface LargeFile {
  readonly path: string;
  readonly words: number;
}

export function writeLargeFile(source: Iterator<string>, megabytes: number): LargeFile {
  const path = scratchPath('.txt');
  let words = 0;
  for (let bytes = 0; bytes < megabytes * 1e6; ) {
    const lines = take(source, megabytes < 5 ? 10 : 1000);
    const chunk = Buffer.from(`${lines.join('\n')}\n`);
    appendFileSync(path, chunk);
    bytes += chunk.length;
    words += countWords(lines);
  }
  return { path, words };
}

/** Measured processes run plain JavaScript, so that no loader adds to their time or memory. */
function compile(name: string, format: 'esm' | 'cjs'): string {
  const outfile = scratchPath(format === 'esm' ? '.mjs' : '.cjs');
  buildSync({ entryPoints: [inProject(`bench/programs/${name}.ts`)], outfile, format, bundle: true, platform: 'node' });
  return outfile;
}

export const PROGRAMS = {
  command: inProject('dist/khichdi.js'),
  library: compile('library', 'esm'),
  emptyRoute: compile('empty-route', 'esm'),
  probe: compile('probe', 'cjs'),
};

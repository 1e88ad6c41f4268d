import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { KhichdiError } from '../models/errors.ts';

/** The fields of one line. */
export type Row = string[];

/** A folder laid out as docs/training.md describes. Its files are uniform: UTF-8, tab-separated, no quoting. */
export interface Corpora {
  table(path: string): Row[];
  /** The sentences of a CoNLL file, a row for each token. */
  sentences(path: string): Row[][];
  /** The paths in `folder` that end in `suffix`, sorted. */
  list(folder: string, suffix: string): string[];
}

const rows = (lines: string): Row[] =>
  lines
    .split('\n')
    .filter((line) => line !== '')
    .map((line) => line.split('\t'));

function notFound(problem: string, root: string): KhichdiError {
  const remedy = 'Give --corpora a folder laid out as docs/training.md describes.';
  return new KhichdiError('CORPUS_NOT_FOUND', { problem, remedy, field: 'corpora', value: root });
}

export function checkCorporaFolder(root: string): void {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw notFound(`There is no folder "${root}".`, root);
}

/** Nothing is touched before the first read, as training on a user's own file needs no corpora. */
export function openCorpora(root: string): Corpora {
  const locate = (path: string): string => {
    const full = join(root, path);
    if (existsSync(full)) return full;
    checkCorporaFolder(root);
    throw notFound(`${full} does not exist.`, root);
  };
  const read = (path: string): string => readFileSync(locate(path), 'utf8');
  return {
    table: (path) => rows(read(path)),
    sentences: (path) =>
      read(path)
        .split('\n\n')
        .map(rows)
        .filter((sentence) => sentence.length > 0),
    list: (folder, suffix) =>
      readdirSync(locate(folder))
        .filter((file) => file.endsWith(suffix))
        .sort()
        .map((file) => `${folder}/${file}`),
  };
}

/** The rows of a model-written file in training/data, without its `# ` comments. */
export function writtenData(path: string): Row[] {
  const file = fileURLToPath(new URL(`../training/data/${path}`, import.meta.url));
  return rows(readFileSync(file, 'utf8')).filter(([first]) => !first.startsWith('# '));
}

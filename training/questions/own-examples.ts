import { basename } from 'node:path';
import { faultAt, labelKey, readLabelledTexts } from '../../files/labelled.ts';
import { KhichdiError } from '../../models/errors.ts';
import { MAX_TEXT_LENGTH } from '../../models/text/limits.ts';
import type { Example } from './examples.ts';

const MAX_CLASSES = 200;
const MAX_EXAMPLES = 50_000;

const refusal = (code: string, path: string, problem: string, remedy: string): KhichdiError =>
  new KhichdiError(code, { problem: `${path} ${problem}.`, remedy, field: 'file', value: path });

async function readRows(path: string): ReturnType<typeof readLabelledTexts> {
  const rows = await readLabelledTexts(path);
  if (rows.length === 0) throw refusal('NO_EXAMPLES', path, 'has no examples', 'Give a label and a text on each line.');
  const long = rows.find(({ text }) => text.length > MAX_TEXT_LENGTH);
  if (long === undefined) return rows;
  const message = `The text has ${long.text.length} characters, and the limit is ${MAX_TEXT_LENGTH}.`;
  throw faultAt(path, long.line, { code: 'TEXT_TOO_LONG', message });
}

export async function readTrainingFile(path: string): Promise<Example[]> {
  const rows = await readRows(path);
  const classes = new Set(rows.map(({ label }) => label));
  if (classes.size < 2) {
    const problem = `has only the label ${JSON.stringify(rows[0].label)}`;
    throw refusal('TOO_FEW_CLASSES', path, problem, 'Give examples of at least two classes.');
  }
  if (classes.size > MAX_CLASSES) {
    const problem = `has ${classes.size} different labels, and the limit is ${MAX_CLASSES}`;
    throw refusal('TOO_MANY_CLASSES', path, problem, 'Head the right column "label", or merge rare classes.');
  }
  if (rows.length > MAX_EXAMPLES) {
    const problem = `has ${rows.length} examples, and the limit is ${MAX_EXAMPLES}`;
    throw refusal('TOO_MANY_EXAMPLES', path, problem, 'Train on a sample of them.');
  }
  return rows.map(({ label, text }) => ({ label, text, source: basename(path) }));
}

export async function readTestFile(path: string, classes: readonly string[]): Promise<Example[]> {
  const known = new Map(classes.map((label) => [labelKey(label), label]));
  return (await readRows(path)).map(({ line, label: written, text }) => {
    const label = known.get(labelKey(written));
    if (label !== undefined) return { label, text, source: basename(path) };
    const message = `The model has no class ${JSON.stringify(written)}. Its classes are ${classes.join(', ')}.`;
    throw faultAt(path, line, { code: 'UNKNOWN_LABEL', message });
  });
}

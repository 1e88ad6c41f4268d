import { KhichdiError } from '../../models/errors.ts';
import type { JobName } from '../../models/jobs.ts';
import type { Format } from '../formats.ts';
import { jsonLinesWriter } from './json-lines.ts';
import { tableWriter } from './table.ts';
import { textWriter } from './text.ts';
import { conllWriter, fireWriter } from './word-labels.ts';
import type { Plan, Writer } from './writer.ts';

const WRITERS: Readonly<Record<Format, (plan: Plan) => Writer>> = {
  text: textWriter,
  csv: tableWriter,
  tsv: tableWriter,
  jsonl: jsonLinesWriter,
  conll: conllWriter,
  fire: fireWriter,
};

export const createWriter = (plan: Plan): Writer => WRITERS[plan.format](plan);

export const holdsWordLabels = (format: Format): boolean => format === 'conll' || format === 'fire';

/** The format that was asked for, or else the input's own wherever that can hold the job's results. */
export function chooseFormat(job: JobName, input: Format, asked?: Format): Format {
  const fits = (format: Format): boolean => job === 'annotate' || !holdsWordLabels(format);
  if (asked === undefined) {
    const givesText = job === 'transliterate' || job === 'translate';
    return fits(input) && (input !== 'text' || givesText) ? input : 'jsonl';
  }
  if (fits(asked)) return asked;
  throw new KhichdiError('FORMAT_UNSUITED', {
    problem: `The format ${asked} holds word labels, which ${job} does not give.`,
    remedy: 'Choose jsonl, csv, tsv or text.',
    field: 'format',
    value: asked,
  });
}

import { KhichdiError } from '../../models/errors.ts';
import type { JobName } from '../../models/jobs.ts';
import type { Format } from '../formats.ts';
import { jsonLinesWriter } from './json-lines.ts';
import { textWriter } from './text.ts';
import type { Plan, Writer } from './writer.ts';

/** The CSV and XML libraries are loaded only by the runs that use them. */
export async function createWriter(plan: Plan): Promise<Writer> {
  switch (plan.format) {
    case 'text':
      return textWriter();
    case 'jsonl':
      return jsonLinesWriter(plan);
    case 'conll':
      return (await import('./word-labels.ts')).conllWriter(plan);
    case 'fire':
      return (await import('./word-labels.ts')).fireWriter(plan);
    default:
      return (await import('./table.ts')).tableWriter(plan);
  }
}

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

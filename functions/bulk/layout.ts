import { KhichdiError } from '../../models/errors.ts';
import { JOBS, type JobName } from '../../models/jobs.ts';

export const INPUT_PREFIX = 'in/';
export const OUTPUT_PREFIX = 'out/';
export const OPTIONS_NAME = 'options.json';

const folderOf = (key: string): string => key.slice(0, key.lastIndexOf('/') + 1);

export const nameOf = (key: string): string => key.slice(key.lastIndexOf('/') + 1);

const underOutput = (key: string): string => OUTPUT_PREFIX + key.slice(INPUT_PREFIX.length);

/** False for options, for the empty objects that stand for folders, and for what file managers leave in a folder. */
export function isInput(key: string): boolean {
  return key.startsWith(INPUT_PREFIX) && !['', OPTIONS_NAME, '.DS_Store', 'Thumbs.db'].includes(nameOf(key));
}

export function jobOf(key: string): JobName {
  const folderFor = (job: JobName): string => `${INPUT_PREFIX}${job}/`;
  const job = JOBS.find((candidate) => key.startsWith(folderFor(candidate)));
  if (job !== undefined) return job;
  throw new KhichdiError('UNKNOWN_JOB', {
    problem: 'The file is not in the folder of a job.',
    remedy: `Put it under one of ${JOBS.map(folderFor).join(', ')}.`,
    field: 'key',
  });
}

export const optionsKey = (key: string): string => folderOf(key) + OPTIONS_NAME;

export const errorKey = (key: string): string => `${underOutput(key)}.error.txt`;

/** A new extension goes after the old one, not in its place, so that `log.1` and `log.2` keep separate results. */
export function resultKey(key: string, extension: string): string {
  const [stem, zipped] = splitGzip(underOutput(key));
  const [format, toZip] = splitGzip(extension);
  return stem + (stem.toLowerCase().endsWith(format) ? '' : format) + (toZip && (zipped || toZip));
}

function splitGzip(name: string): [stem: string, gzip: string] {
  return /\.gz$/i.test(name) ? [name.slice(0, -3), name.slice(-3)] : [name, ''];
}

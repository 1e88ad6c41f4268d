import { Command, InvalidArgumentError, Option } from 'commander';
import { FORMATS } from '../files/formats.ts';
import type { JobName } from '../models/jobs.ts';
import { withAnalyzerFlags } from './analyzer-options.ts';
import { type Flags, runTask } from './task.ts';

const MAX_WORKERS = 256;

function workerCount(value: string): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= MAX_WORKERS) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_WORKERS}.`);
}

export function languageOption(): Option {
  return new Option('--language <code>', "the text's language, such as hi, in place of the tagger's choice");
}

/** A job's subcommand, with its own options ahead of those that all four share. */
export function jobCommand(job: JobName, description: string, ownOptions: readonly Option[]): Command {
  const command = new Command(job)
    .description(description)
    .argument('[text...]', 'without it, --file or standard input');
  for (const option of ownOptions) command.addOption(option);
  return withAnalyzerFlags(command)
    .addOption(
      new Option('--format <format>', "what to write (default: by the output's name, or as the input)").choices([
        'pretty',
        ...FORMATS,
      ]),
    )
    .optionsGroup('Files:')
    .option('-f, --file <file>', 'text, CSV, TSV, JSON Lines, CoNLL or FIRE XML, plain or gzipped')
    .option('-o, --output <file>', 'write here, and not to standard output')
    .option('-c, --column <name>', 'the name or number of the column that holds the text')
    .option('--summary', 'print language shares, the mixing index and the commonest names')
    .option('--no-header', "a table's first row is data")
    .addOption(
      new Option('--input-format <format>', 'what to read (default: by the name and first line)').choices(FORMATS),
    )
    .option('--encoding <name>', 'for input that is not Unicode or Windows-1252')
    .option('--gzip', 'compress the output, as a name ending in .gz does')
    .option('--workers <number>', 'threads for a large file (default: one for each core)', workerCount)
    .action((words: string[], flags: Flags) => runTask(job, words, flags));
}

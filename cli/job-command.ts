import { Command, InvalidArgumentError, Option } from 'commander';
import { FORMATS, type Format } from '../files/formats.ts';
import { askServices, type JobOptions, type OutsideServices, runJob, shortfall } from '../files/jobs.ts';
import type { Via } from '../lookup/vias.ts';
import { type Analyzer, type AnalyzerOptions, createAnalyzer } from '../models/analyzer.ts';
import type { JobName } from '../models/jobs.ts';
import { type AnalyzerFlags, readAnalyzerFlags, withAnalyzerFlags } from './analyzer-options.ts';
import { note } from './terminal/note.ts';

/** The options of all four jobs, as commander names them. */
export interface Flags extends JobOptions, AnalyzerFlags {
  readonly file?: string;
  readonly output?: string;
  readonly format?: Format | 'pretty';
  readonly inputFormat?: Format;
  readonly column?: string;
  readonly header: boolean;
  readonly encoding?: string;
  readonly gzip?: boolean;
  readonly summary?: boolean;
  readonly workers?: number;
  readonly link?: boolean;
  readonly via?: Via;
}

export interface Task {
  readonly job: JobName;
  readonly flags: Flags;
  readonly analyzer: Analyzer;
  readonly analyzerOptions: AnalyzerOptions;
}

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
    .action((words: string[], flags: Flags) => run(job, words, flags));
}

async function run(job: JobName, words: readonly string[], flags: Flags): Promise<void> {
  const analyzerOptions = await readAnalyzerFlags(flags);
  const task = { job, flags, analyzerOptions, analyzer: createAnalyzer(analyzerOptions) };
  // Quoted sentences are a message each, and bare words are one message.
  const messages = words.length === 0 || words.some((word) => /\s/.test(word)) ? words : [words.join(' ')];
  const { file, output, summary, gzip, format } = flags;
  const isQuick = !(file ?? output ?? summary ?? gzip) && [undefined, 'pretty', 'jsonl'].includes(format);
  if (messages.length > 0 && isQuick) await answer(task, messages);
  else await (await import('./run-file.ts')).runFile(task, messages);
}

/** The path of a sentence on the command line, which loads nothing that files need. */
async function answer(task: Task, messages: readonly string[]): Promise<void> {
  const { job, flags, analyzer } = task;
  const done = messages.map((text) => ({ text, result: runJob(analyzer, job, text, flags) }));
  const services: OutsideServices =
    flags.link || flags.via ? (await import('./services.ts')).servicesFor(task, false) : {};
  const results = await askServices(services, job, done, flags);
  if (flags.format === 'jsonl') process.stdout.write(results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  else {
    const { createView, glossNote } = await import('./terminal/view.ts');
    const view = await createView({ asciiOnly: messages.every((text) => /^[ -~]*$/.test(text)) });
    process.stdout.write(results.map(view).join(job === 'annotate' ? '\n' : ''));
    if (job === 'translate' && !flags.via) note(glossNote);
  }
  for (const reason of new Set(results.map(shortfall))) {
    if (reason)
      note(`${job === 'translate' ? 'This is the word-by-word gloss.' : 'Some names were not looked up.'} ${reason}`);
  }
  if (/^[^\s:]+\.(csv|tsv|txt|jsonl|conll|xml|xlsx|gz)$/i.test(messages[0]))
    note(`To read the file, add --file before ${messages[0]}.`);
}

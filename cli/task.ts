import type { Format } from '../files/formats.ts';
import { askServices, type JobOptions, type OutsideServices, runJob, shortfall } from '../files/jobs.ts';
import type { Via } from '../lookup/vias.ts';
import { type Analyzer, type AnalyzerOptions, createAnalyzer } from '../models/analyzer.ts';
import type { JobName } from '../models/jobs.ts';
import { type AnalyzerFlags, readAnalyzerFlags } from './analyzer-options.ts';
import { note } from './terminal/note.ts';
import { createView, glossNote } from './terminal/view.ts';

/** The options of all four jobs, as commander names them. */
export interface Flags extends JobOptions, AnalyzerFlags {
  readonly file?: string;
  readonly output?: string;
  readonly format?: Format | 'pretty';
  readonly inputFormat?: Format;
  readonly column?: string;
  readonly header?: boolean;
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

export async function runTask(job: JobName, words: readonly string[], flags: Flags): Promise<void> {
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
    const view = await createView(messages);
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

#!/usr/bin/env node
import type { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { KhichdiError } from '../models/errors.ts';
import { JOBS } from '../models/jobs.ts';

interface Subcommand {
  readonly summary: string;
  load(): Promise<{ command: Command }>;
}

const SUBCOMMANDS = new Map<string, Subcommand>([
  [
    'annotate',
    { summary: "label each word's language, and find names (default)", load: () => import('./annotate.ts') },
  ],
  ['transliterate', { summary: 'write romanized words in their own script', load: () => import('./transliterate.ts') }],
  ['translate', { summary: 'give the meaning in English', load: () => import('./translate.ts') }],
  ['classify', { summary: 'tell what kind of answer a question wants', load: () => import('./classify.ts') }],
  ['serve', { summary: 'run the HTTP API and its page on this machine', load: () => import('./serve.ts') }],
  ['bot', { summary: 'run the Telegram bot on this machine', load: () => import('./bot.ts') }],
  ['train', { summary: 'train a model, or all of them', load: () => import('./train.ts') }],
  ['eval', { summary: 'score a model on labelled data', load: () => import('./eval.ts') }],
]);

const EXAMPLES = `
Examples:
  khichdi "kal Delhi me Modi ka speech tha"
  khichdi transliterate "mujhe kal Jaipur ki ticket chahiye"
  khichdi annotate --file comments.csv --column text --output out.csv --summary

Run "khichdi COMMAND --help" for a command's options.`;

const OPTION = /^-[-a-z]/i;
const TAKES_ANY_NAME = /^(-[cfo]|--(column|file|output|weights|names))$/;

/** The arguments, with the default subcommand spelt out where they name none. */
function withSubcommand(args: string[]): string[] {
  const [first, second] = args;
  if (first === undefined) return process.stdin.isTTY ? ['--help'] : ['annotate'];
  // "help" is also a word that a message may start with.
  if (first === 'help' && args.length === 1) return ['--help'];
  if (first === 'help' && args.length === 2 && SUBCOMMANDS.has(second)) return [second, '--help'];
  if (SUBCOMMANDS.has(first) || ['-h', '--help', '-V', '--version'].includes(first)) return args;
  // Labelling the word "translate" is never what `khichdi --format jsonl translate ...` meant.
  const late = args.find((arg, at) => JOBS.some((job) => job === arg) && !TAKES_ANY_NAME.test(args[at - 1]));
  if (late === undefined || !first.startsWith('-') || args.includes('--')) return ['annotate', ...args];
  throw new KhichdiError('COMMAND_MISPLACED', {
    problem: `The command ${late} comes after an option.`,
    remedy: `Put it first: khichdi ${late} [options].`,
    value: late,
  });
}

async function run(): Promise<void> {
  const args = withSubcommand(process.argv.slice(2));
  const [first, ...rest] = args;
  const formatAt = rest.findIndex((arg, at) => arg === '--format' && rest[at + 1] === 'jsonl');
  const words = formatAt < 0 ? rest : rest.toSpliced(formatAt, 2);
  const job = JOBS.find((name) => name === first);
  // A sentence, for a person or as JSON, needs no parser, which would be a fifth of its time.
  if (job === undefined || words.length === 0 || words.some((word) => OPTION.test(word))) return parse(args);
  await (await import('./task.ts')).runTask(job, words, formatAt < 0 ? {} : { format: 'jsonl' });
}

async function parse(args: string[]): Promise<void> {
  const { Command } = await import('commander');
  const program = new Command('khichdi')
    .description('Reads Indian languages as people type them: in Roman letters, mixed with English.')
    .usage('[command] [options] [text...]')
    .version(manifest.version)
    .enablePositionalOptions()
    .helpCommand(false)
    .addHelpText('after', EXAMPLES);
  for (const [name, subcommand] of SUBCOMMANDS) {
    if (name === args[0]) program.addCommand((await subcommand.load()).command);
    else program.command(name).summary(subcommand.summary);
  }
  await program.parseAsync(args, { from: 'user' });
}

let failure: Promise<void> | undefined;

/** A full disk fails both the stream and whatever writes to it, and is told once. */
function fail(error: unknown): Promise<void> {
  return (failure ??= import('./failure.ts').then(({ reportFailure }) => reportFailure(error)));
}

// With EPIPE, whoever reads our output has seen enough, as in `khichdi ... | head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  void fail(error).then(() => process.exit());
});

// The AWS SDK warns about its later releases on Node 20, and ours is pinned.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

await run().catch(fail);

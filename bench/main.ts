import { existsSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { openCorpora } from '../training/corpora.ts';
import type { Bench, Section } from './bench.ts';
import { openPeers, type Peers } from './peers.ts';
import { CAN_PIN } from './processes.ts';
import { markdown, type Target, targetTable } from './report.ts';
import { doors } from './sections/doors.ts';
import { files } from './sections/files.ts';
import { footprint } from './sections/footprint.ts';
import { growth } from './sections/growth.ts';
import { languages } from './sections/languages.ts';
import { underLoad } from './sections/load.ts';
import { peers } from './sections/peers.ts';
import { start } from './sections/start.ts';
import { type Services, startServices } from './services.ts';
import { corpusTexts, writtenTexts } from './texts.ts';
import { inProject } from './workspace.ts';

const SECTIONS: Record<string, Section> = { doors, peers, languages, growth, files, start, load: underLoad, footprint };

interface Options {
  readonly corpora?: string;
  readonly peers?: string;
  readonly python?: string;
  readonly scale: number;
  readonly full?: boolean;
}

function positiveNumber(value: string): number {
  if (Number(value) > 0 && Number.isFinite(Number(value))) return Number(value);
  throw new InvalidArgumentError('Give a number above 0.');
}

function besideCheckout(name: string): string | undefined {
  const folder = inProject(`../shared/${name}`);
  return existsSync(folder) ? folder : undefined;
}

/** Peers that were asked for must run. Those that were only found may be left out. */
function findPeers(options: Options): Peers | undefined {
  const { peers: folder = besideCheckout('peers'), python = 'python3' } = options;
  // Python runs in the peers' folder, where a relative path would mean another file.
  const found = folder === undefined ? undefined : openPeers(folder, /[\\/]/.test(python) ? resolve(python) : python);
  if (found || (options.peers ?? options.python) === undefined) return found;
  return program.error(
    `${python} cannot import peers.py from ${folder ?? 'any folder'}. Give --peers its folder, and --python a Python with fastText, python-crfsuite and scikit-learn.`,
  );
}

async function run(names: string[], options: Options): Promise<void> {
  const { corpora = besideCheckout('corpora'), scale, full = false } = options;
  if (corpora !== undefined && !existsSync(corpora)) program.error(`There is no folder ${corpora}.`);
  const chosen = names.length > 0 ? names : Object.keys(SECTIONS);
  const leftOut: string[] = [];
  let services: Promise<Services> | undefined;
  const scaled = (count: number, least = 1): number => Math.max(least, Math.round(count * scale));
  const bench: Bench = {
    texts: corpora === undefined ? writtenTexts() : corpusTexts(openCorpora(corpora)),
    peers: chosen.includes('peers') ? findPeers(options) : undefined,
    full,
    scale,
    scaled,
    portion: (texts) => texts.slice(0, scaled(texts.length, 100)),
    services: () => (services ??= startServices()),
    leaveOut: (what) => void leftOut.push(what),
  };
  if (corpora === undefined) {
    leftOut.push(
      'real posts: without --corpora the text is short, repeated and known to the models, which flatters them',
    );
  }
  if (chosen.includes('peers') && !bench.peers) {
    leftOut.push('fastText, CRFsuite, the SVM and the targets set against them: pass --peers and --python');
  }
  if (!CAN_PIN) leftOut.push("holding a process to one core: without taskset, Node's helper threads may use others");

  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
  console.log(`${machine} on ${process.platform}, load average ${loadavg()[0].toFixed(1)}, scale ${scale}.\n`);
  const targets: Target[] = [];
  for (const name of chosen) {
    const startedAt = performance.now();
    const findings = await SECTIONS[name](bench);
    console.error(`${name} took ${Math.round((performance.now() - startedAt) / 1000)} s.`);
    if (findings.table) console.log(markdown(findings.table));
    targets.push(...(findings.targets ?? []));
  }
  if (targets.length > 0) console.log(markdown(targetTable(targets)));
  if (leftOut.length > 0) console.log(['Left out:', ...leftOut].join('\n- '));
  await (await services)?.close();
}

// Node runs no `exit` listener on a signal, and they remove the scratch files and stop the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const program: Command = new Command('npm run bench --')
  .description('Times the built package, and prints Markdown tables. docs/benchmarks.md gives the method.')
  .addArgument(new Argument('[sections...]', 'all of them, if none is named').choices(Object.keys(SECTIONS)))
  .addOption(new Option('--corpora <folder>', 'the corpora, laid out as for training').env('KHICHDI_CORPORA'))
  .addOption(new Option('--peers <folder>', 'the folder of peers.py').env('KHICHDI_PEERS'))
  .addOption(new Option('--python <program>', "a Python with the peers' packages").env('KHICHDI_PYTHON'))
  .option('--scale <factor>', 'multiplies every size and duration', positiveNumber, 1)
  .option('--full', 'add the 500 MB file and 60 s of load')
  .action(run);

await program.parseAsync();

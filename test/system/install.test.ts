import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createAnalyzer } from '../../models/index.ts';
import { JOBS } from '../../models/jobs.ts';
import manifest from '../../package.json' with { type: 'json' };
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const TEXT = 'Virat Kohli kal Delhi me kitne baje aayega?';
const analyzer = createAnalyzer();

const PROGRAM = `
  import { type Annotation, createAnalyzer, KhichdiError } from 'khichdi';
  import { createLinker, createTranslator, type Linker } from 'khichdi/lookup';

  const text = ${JSON.stringify(TEXT)};
  const analyzer = createAnalyzer();
  const annotation: Annotation = analyzer.annotate(text);
  const results = [annotation, analyzer.transliterate(text), analyzer.translate(text), analyzer.classify(text)];

  export async function run(settings: { wikipediaUrl: string; cacheFolder: string }) {
    const linker: Linker = createLinker(settings);
    const { entities } = await linker.link(annotation);
    return { results, links: entities.map(({ link }) => link?.url) };
  }

  export function misuse(): KhichdiError['code'] {
    // @ts-expect-error
    createTranslator({ via: 'post' });
    // @ts-expect-error
    return analyzer.annotate(42).language;
  }`;

const LIST_IMPORTS = `
  import { appendFileSync } from 'node:fs';
  export async function resolve(specifier, context, next) {
    const resolved = await next(specifier, context);
    appendFileSync('imports.txt', resolved.url + '\\n');
    return resolved;
  }`;

const OFFLINE = `require('node:net').Socket.prototype.connect = () => process.exit(70);`;

async function run(cwd: string, command: string, args: string[], env: object = { PATH: process.env.PATH }) {
  const running = promisify(execFile)(command, args, { cwd, env: { ...env }, maxBuffer: 2 ** 26 });
  // The compiler reports on standard output.
  return (await running.catch((error) => expect.fail(`${error.message}${error.stdout}`))).stdout;
}

/** npm with this user's registry and cache, and with no C compiler. */
function npm(cwd: string, ...args: string[]) {
  const own = Object.entries(process.env).filter(([name]) => name !== 'npm_config_local_prefix');
  const env = { ...Object.fromEntries(own), CC: 'false', CXX: 'false' };
  return run(cwd, 'npm', [...args, '--no-audit', '--no-fund', '--no-update-notifier', '--prefer-offline'], env);
}

const git = (cwd: string, ...args: string[]) =>
  run(cwd, 'git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args]);

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

let scratch: string;
let source: string;
let tarball: { filename: string; size: number; files: { path: string }[] };

// Packing runs `prepare`, so it is done in a copy, which also shows that no earlier build is needed.
beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), 'khichdi-install-'));
  source = join(scratch, 'source');
  const listed = await git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of [...listed.split('\0'), 'models/weights']) {
    if (path && existsSync(join(CHECKOUT, path))) cpSync(join(CHECKOUT, path), join(source, path), { recursive: true });
  }
  await git(source, 'init');
  await git(source, 'add', '--all', '--force');
  await git(source, 'commit', '--message', 'All files');
  symlinkSync(join(CHECKOUT, 'node_modules'), join(source, 'node_modules'));
  [tarball] = JSON.parse(await npm(source, 'pack', '--json', '--pack-destination', scratch));
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test('no build output is committed, and the lockfile names no registry', async () => {
  expect(await git(source, 'ls-files', 'dist', 'cdk.out', '*.tgz')).toBe('');
  expect(readFileSync(join(source, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
  const { dependencies, devDependencies } = manifest;
  expect(readJson(source, 'package-lock.json').packages['']).toMatchObject({ dependencies, devDependencies });
});

test('the tarball is 40 MB at most, and holds every model but no source or tests', () => {
  expect(tarball.size).toBeLessThanOrEqual(40e6);
  const paths = tarball.files.map(({ path }) => path);
  const models = Object.keys(analyzer.versions()).map((name) => `models/weights/${name}.bin`);
  expect(paths).toEqual(expect.arrayContaining([...models, 'LICENSE', 'dist/page.html', 'dist/worker.js']));
  expect(paths.filter((path) => /(?<!\.d)\.ts$|^(test|bench|infra)\//.test(path))).toEqual([]);
});

test('every package that the build imports is a runtime dependency', () => {
  const built = readdirSync(join(source, 'dist')).filter((file) => file.endsWith('.js'));
  const code = built.map((file) => readFileSync(join(source, 'dist', file), 'utf8')).join('\n');
  const imports = code.matchAll(/(?:^(?:import .*|\}) from |^import |\bimport\()"((?:@[\w-]+\/)?\w[\w:.-]*)/gm);
  const packages = new Set([...imports].map(([, name]) => name).filter((name) => !isBuiltin(name)));
  expect(packages).toContain('telegraf');
  expect(Object.keys(manifest.dependencies)).toEqual(expect.arrayContaining([...packages]));
});

describe.each([
  ['the tarball', () => join(scratch, tarball.filename)],
  ['a git URL', () => `git+${pathToFileURL(source).href}`],
])('installed from %s', (_, address) => {
  let project: string;
  const node = (code: string, ...flags: string[]) =>
    run(project, process.execPath, [...flags, '--input-type=module', '--eval', code]);

  beforeAll(async () => {
    project = join(mkdtempSync(join(scratch, 'user-')), 'my project');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await npm(project, 'install', address());
    writeFileSync(join(project, 'offline.cjs'), OFFLINE);
  });

  test.each(JOBS)('the command and the library %s offline', async (job) => {
    const env = { PATH: process.env.PATH, NODE_OPTIONS: '--require ./offline.cjs' };
    const command = join(project, 'node_modules/.bin/khichdi');
    expect(JSON.parse(await run(project, command, [job, '--format', 'jsonl', TEXT], env))).toEqual(analyzer[job](TEXT));
    const call = `import { createAnalyzer } from 'khichdi';
      console.log(JSON.stringify(createAnalyzer().${job}(${JSON.stringify(TEXT)})));`;
    expect(JSON.parse(await node(call, '--require', './offline.cjs'))).toEqual(analyzer[job](TEXT));
  });

  test('every subcommand loads, and a table is read and written', async () => {
    const command = join(project, 'node_modules/.bin/khichdi');
    for (const name of ['serve', 'bot', 'train', 'eval']) {
      expect(await run(project, command, [name, '--help'])).toContain(`Usage: khichdi ${name}`);
    }
    writeFileSync(join(project, 'in.csv'), 'id,text\n1,mujhe nahi pata\n');
    expect(await run(project, command, ['--file', 'in.csv', '--column', 'text'])).toContain('1,mujhe nahi pata,hi');
  });

  test('a strict TypeScript program compiles with no other types, and runs', async ({ onTestFinished }) => {
    writeFileSync(join(project, 'program.ts'), PROGRAM);
    const options = ['--strict', '--module', 'nodenext', '--target', 'es2023'];
    await run(project, join(CHECKOUT, 'node_modules/.bin/tsc'), [...options, 'program.ts']);
    const wikipedia = await startFakeWikipedia();
    onTestFinished(wikipedia.close);
    const settings = JSON.stringify({ ...wikipedia.settings, cacheFolder: join(project, 'cache') });
    const output = await node(
      `import { run } from './program.js'; console.log(JSON.stringify(await run(${settings})));`,
    );
    const { results, links } = JSON.parse(output);
    expect(results).toEqual(JOBS.map((job) => analyzer[job](TEXT)));
    expect(links).toContain('https://en.wikipedia.org/wiki/Delhi');
  });

  test('no dependency has an install script, and none is for deploying or testing', () => {
    const installed = Object.entries<{ hasInstallScript?: boolean }>(readJson(project, 'package-lock.json').packages);
    const names = installed.map(([path]) => path.replace(/.*node_modules\//, ''));
    expect(names).toContain('telegraf');
    expect(installed.filter(([, { hasInstallScript }]) => hasInstallScript)).toEqual([]);
    // The AWS SDK brings @smithy, and some libraries bring their own types.
    const tools = Object.keys(manifest.devDependencies).filter((name) => !/^@(smithy|types)\//.test(name));
    expect(names.filter((name) => tools.includes(name) || name.includes('cdk'))).toEqual([]);
  });

  test('importing khichdi loads the language library and nothing else', async () => {
    writeFileSync(join(project, 'list-imports.js'), LIST_IMPORTS);
    await node(`import { register } from 'node:module';
      register('./list-imports.js', import.meta.url);
      await import('khichdi');`);
    const urls = [...new Set(readFileSync(join(project, 'imports.txt'), 'utf8').trim().split('\n'))];
    const own = urls.filter((url) => url.includes('/node_modules/khichdi/dist/'));
    expect(urls.filter((url) => !own.includes(url) && !/^node:(fs|module|os|path|url|util|zlib)$/.test(url))).toEqual(
      [],
    );
    // The build heads each module's code with the path of its source.
    const folders = own.flatMap(
      (url) => readFileSync(new URL(url), 'utf8').match(/(?<=^\/\/ )\w+(?=\/.*\.ts$)/gm) ?? [],
    );
    expect(new Set(folders)).toEqual(new Set(['models']));
  });
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, buildSync, type Metafile } from 'esbuild';

export const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const MODULES: BuildOptions = {
  absWorkingDir: inProject(''),
  outExtension: { '.js': '.mjs' },
  bundle: true,
  // What a cold start does not import, it does not have to parse.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
};

const WITH_PACKAGES: BuildOptions = {
  ...MODULES,
  // Names stay, for the stack frames in logs. `keepNames` would do that too, at a cost to every cold start.
  minifyWhitespace: true,
  minifySyntax: true,
  // The AWS SDK's ES modules shed what is not used; its CommonJS does not.
  mainFields: ['module', 'main'],
  // CommonJS packages call require() for Node's own modules.
  banner: { js: "const require = globalThis.process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
};

/** Writes a function's code, with its packages, as modules in `outdir`. */
export function bundleWhole(entry: string, outdir: string): void {
  buildSync({ ...WITH_PACKAGES, entryPoints: [entry], outdir });
}

/**
 * The same, for a function that seldom needs what it imports lazily. esbuild splits by whole files, so the start would
 * load all that look-ups use of zod and Smithy. Here our own code is split first, and stays in one copy. Then the chunks
 * of the start get their packages apart from the others.
 */
export function bundleForQuickStart(entry: string, outdir: string): void {
  const own = mkdtempSync(join(tmpdir(), 'khichdi-chunks-'));
  try {
    const { outputs } = buildSync({
      ...MODULES,
      entryPoints: [entry],
      outdir: own,
      chunkNames: 'own-[name]-[hash]',
      packages: 'external',
      metafile: true,
    }).metafile;
    const paths = Object.keys(outputs);
    const start = loadedWith(paths.find((path) => outputs[path].entryPoint === entry)!, outputs);
    for (const group of [start, paths.filter((path) => !start.includes(path))]) {
      buildSync({
        ...WITH_PACKAGES,
        entryPoints: group.map((path) => join(own, basename(path))),
        external: ['./own-*'],
        nodePaths: [inProject('node_modules')],
        outdir,
      });
    }
  } finally {
    rmSync(own, { recursive: true, force: true });
  }
}

/** A chunk and all that it imports statically. */
function loadedWith(path: string, outputs: Metafile['outputs']): string[] {
  const imported = outputs[path].imports.filter(({ kind, external }) => kind === 'import-statement' && !external);
  return [...new Set([path, ...imported.flatMap((chunk) => loadedWith(chunk.path, outputs))])];
}

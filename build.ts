import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { buildPage } from './functions/build-page.ts';

// Every chunk lands directly in dist/, so `../models/weights` is right from a source file and from a built one.
const { outputFiles } = buildSync({
  entryPoints: {
    index: 'models/index.ts',
    lookup: 'lookup/index.ts',
    khichdi: 'cli/main.ts',
    worker: 'files/worker.ts',
  },
  outdir: 'dist',
  write: false,
  bundle: true,
  splitting: true,
  // Inlines the tagger's constants, which makes it faster.
  minifySyntax: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
});

// `npx khichdi` and `npm pack` build too, perhaps while tests or a server run from dist/, so only what changed is touched.
mkdirSync('dist', { recursive: true });
for (const { path, contents } of outputFiles) {
  if (!existsSync(path) || !readFileSync(path).equals(contents)) writeFileSync(path, contents);
}
for (const name of readdirSync('dist')) {
  const path = resolve('dist', name);
  if (name.endsWith('.js') && !outputFiles.some((file) => file.path === path)) rmSync(path);
}

buildPage('dist');
chmodSync('dist/khichdi.js', 0o755);

import { chmodSync, rmSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { buildPage } from './functions/build-page.ts';

rmSync('dist', { recursive: true, force: true });

// Every chunk lands directly in dist/, so `../models/weights` is right from a source file and from a built one.
buildSync({
  entryPoints: {
    index: 'models/index.ts',
    lookup: 'lookup/index.ts',
    khichdi: 'cli/main.ts',
    worker: 'files/worker.ts',
  },
  outdir: 'dist',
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

buildPage('dist');
chmodSync('dist/khichdi.js', 0o755);

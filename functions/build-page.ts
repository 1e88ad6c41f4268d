import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const source = (file: string): string => fileURLToPath(new URL(`page/${file}`, import.meta.url));

function compiled(file: string): string {
  const options = { bundle: true, minify: true, write: false, format: 'esm', target: 'es2022' } as const;
  return buildSync({ entryPoints: [source(file)], charset: 'utf8', ...options }).outputFiles[0].text;
}

/** Writes page.html: the page with its style and script inside it, under a policy that lets it load nothing else. */
export function buildPage(folder: string): void {
  const [style, script] = [compiled('style.css'), compiled('main.ts')];
  const only = (code: string): string => `'sha256-${hash('sha256', code, 'base64')}'`;
  const policy = [
    "default-src 'none'",
    `style-src ${only(style)}`,
    `script-src ${only(script)}`,
    "connect-src 'self'",
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  const assets = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
  ].join('\n');
  const page = readFileSync(source('index.html'), 'utf8').replace('<!-- style and script -->', () => assets);
  writeFileSync(join(folder, 'page.html'), page);
}

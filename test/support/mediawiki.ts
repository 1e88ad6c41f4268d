import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';
import { listenOnLoopback } from './loopback.ts';
import { WIKI_PAGES, type WikiPage } from './wiki-pages.ts';

// apt-get install --no-install-recommends mediawiki php-cli php-sqlite3 php-intl php-mbstring php-xml
const MEDIAWIKI = '/usr/share/mediawiki';

// Debian bundles neither Disambiguator nor Wikibase, so these lines set the page properties that they would.
const MAGIC_WORDS = `<?php
$magicWords = ['en' => ['disambiguation' => [0, '__DISAMBIG__'], 'property' => [0, 'property']]];`;
const EXTRA_SETTINGS = `
$wgExtensionMessagesFiles['TestWords'] = __DIR__ . '/words.php';
$wgHooks['GetDoubleUnderscoreIDs'][] = function (&$ids) { $ids[] = 'disambiguation'; };
$wgHooks['ParserFirstCallInit'][] = function ($parser) {
  $parser->setFunctionHook('property', function ($parser, $name, $value) {
    $parser->getOutput()->setPageProperty($name, $value);
    return '';
  });
};
$wgJobRunRate = 0;
`;

function wikitext({
  lead,
  redirect,
  links = [],
  categories = [],
  disambiguation,
  bytes = 0,
  properties = {},
}: WikiPage) {
  if (redirect) return `#REDIRECT [[${redirect}]]`;
  return [
    lead,
    '== More ==',
    ...links.map((title) => `* [[${title}]]`),
    `<!-- ${'.'.repeat(bytes)} -->`,
    disambiguation ? '__DISAMBIG__' : '',
    ...Object.entries(properties).map(([name, value]) => `{{#property:${name}|${value}}}`),
    ...categories.map((category) => `[[Category:${category}]]`),
  ].join('\n');
}

/** Debian's MediaWiki on loopback, on SQLite, holding `pages`. */
export async function startMediaWiki(pages = WIKI_PAGES) {
  const folder = mkdtempSync(join(tmpdir(), 'khichdi-wiki-'));
  const probe = await listenOnLoopback(() => {});
  await probe.close();
  const { origin } = probe;
  const config = join(folder, 'LocalSettings.php');
  const env = { PATH: process.env.PATH, MW_CONFIG_FILE: config };
  const maintain = (script: string, ...args: string[]) =>
    promisify(execFile)('php', [join(MEDIAWIKI, 'maintenance', script), ...args], { env });

  const places = [`--dbpath=${folder}`, `--confpath=${folder}`, `--server=${origin}`, '--scriptpath='];
  const choices = ['--dbtype=sqlite', '--pass=only-for-this-test', '--extensions=TextExtracts'];
  await maintain('install.php', ...places, ...choices, 'Test', 'Admin');
  writeFileSync(join(folder, 'words.php'), MAGIC_WORDS);
  appendFileSync(config, EXTRA_SETTINGS);
  const files = pages.map((page) => {
    const file = join(folder, `${page.title}.txt`);
    writeFileSync(file, wikitext(page));
    return file;
  });
  await maintain('importTextFiles.php', ...files);
  await maintain('runJobs.php');
  await maintain('rebuildtextindex.php');

  const server = spawn('php', ['-S', new URL(origin).host, '-t', MEDIAWIKI], { env, stdio: 'ignore' });
  const settings = { wikipediaUrl: `${origin}/api.php`, wikipediaContact: 'tests@example.org' };
  await vi.waitFor(() => fetch(`${settings.wikipediaUrl}?action=query&format=json`), {
    timeout: 60_000,
    interval: 200,
  });
  return {
    origin,
    settings,
    env: { KHICHDI_WIKIPEDIA_URL: settings.wikipediaUrl, KHICHDI_WIKIPEDIA_CONTACT: settings.wikipediaContact },
    async close() {
      server.kill();
      await once(server, 'close');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

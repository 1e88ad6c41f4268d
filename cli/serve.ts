import { readFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type Access, isLoopback, parseOrigins } from '../functions/http/access.ts';
import { createApp } from '../functions/http/app.ts';
import { createRequestLog } from '../functions/http/request-log.ts';
import { listen } from '../functions/http/server.ts';
import { createLookupCounter } from '../functions/shared/lookup-counts.ts';
import { createTelemetry } from '../functions/shared/telemetry.ts';
import { openServices } from '../lookup/services.ts';
import { createAnalyzer } from '../models/analyzer.ts';
import { KhichdiError } from '../models/errors.ts';
import { type AnalyzerFlags, readAnalyzerFlags, withAnalyzerFlags } from './analyzer-options.ts';

interface ServeOptions extends AnalyzerFlags {
  readonly port: number;
  readonly host: string;
  readonly cors?: string;
  readonly quiet?: boolean;
}

function portNumber(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(value);
}

// The key is no option, as other users of the machine can read a command line.
function accessOn(host: string): Access {
  const key = process.env.KHICHDI_API_KEY?.trim();
  if (key) return { key: () => key };
  if (isLoopback(host)) return 'this-machine';
  throw new KhichdiError('KEY_NOT_SET', {
    problem: `Other machines can reach the host "${host}", so the server needs a key.`,
    remedy: 'Set KHICHDI_API_KEY to a long random string, such as `openssl rand -hex 24` prints.',
    field: 'KHICHDI_API_KEY',
  });
}

async function serve({ port, host, cors, quiet, ...flags }: ServeOptions): Promise<void> {
  const access = accessOn(host);
  const analyzer = createAnalyzer(await readAnalyzerFlags(flags));
  // Loads the tagger, so that damaged weights stop the start and not the first request.
  analyzer.languages();
  const lookups = createLookupCounter();
  const services = openServices(process.env, { analyzer, weights: flags.weights, onEvent: lookups.onEvent });
  const { log } = createTelemetry('api');
  const logRequest = createRequestLog((lines) => process.stdout.write(lines));
  const app = createApp({
    analyzer,
    services: () => Promise.resolve(services),
    access,
    origins: parseOrigins(cors),
    page: () => readFileSync(new URL('../dist/page.html', import.meta.url), 'utf8'),
    report(facts, fault) {
      if (fault !== undefined) log('request', facts, fault);
      else if (!quiet) logRequest(facts.outside === undefined ? facts : { ...facts, ...lookups.take() });
    },
  });
  const { url, close } = await listen(app, { host, port });
  console.error(`Khichdi is at ${url}${access === 'this-machine' ? '' : ', and needs its key'}. Ctrl+C stops it.`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void close());
}

export const command = withAnalyzerFlags(new Command('serve'))
  .description('Runs the HTTP API, with a page to try it at /. Each request is logged on standard output.')
  .option('-p, --port <number>', 'the port; 0 takes any free one', portNumber, 8080)
  .option('--host <address>', 'the address; any but loopback needs KHICHDI_API_KEY', '127.0.0.1')
  .addOption(
    new Option('--cors <origins>', 'origins whose pages may call the API, with commas').env('KHICHDI_CORS_ORIGINS'),
  )
  .option('-q, --quiet', "log only the server's own faults")
  .addHelpText('after', "\nExample:\n  khichdi serve\n  curl -d 'kya haal hai' localhost:8080/v1/annotate")
  .action(serve);

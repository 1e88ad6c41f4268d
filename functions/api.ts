import { lazy } from '../models/lazy.ts';
import { parseOrigins } from './http/access.ts';
import { createApp, type RequestFacts } from './http/app.ts';
import { gatewayHandler } from './http/gateway.ts';
import { bundledAnalyzer } from './shared/analyzer.ts';
import { readFileSync } from './shared/builtins.ts';
import { createLookupCounter } from './shared/lookup-counts.ts';
import { readSecret } from './shared/secrets.ts';
import { openDeployedServices } from './shared/services.ts';
import { createTelemetry } from './shared/telemetry.ts';

const { log, measure } = createTelemetry('api');
const lookups = createLookupCounter();
let coldStart = true;

function report(facts: RequestFacts, fault?: unknown): void {
  const counts = lookups.take();
  log('request', { ...facts, ...counts, coldStart }, fault);
  measure({
    Requests: 1,
    Texts: facts.texts ?? 0,
    DurationMs: facts.durationMs,
    ServerErrors: facts.status >= 500 ? 1 : 0,
    CacheHits: counts.cacheHits,
    CacheMisses: counts.cacheMisses,
    LookupFailures: counts.lookupFailures,
  });
  coldStart = false;
}

const app = createApp({
  analyzer: bundledAnalyzer(),
  services: lazy(() => openDeployedServices({ onEvent: lookups.onEvent })),
  access: process.env.KHICHDI_PUBLIC === 'true' ? 'public' : { key: () => readSecret('KHICHDI_API_KEY_SECRET') },
  origins: parseOrigins(process.env.KHICHDI_CORS_ORIGINS),
  page: () => readFileSync(new URL('../dist/page.html', import.meta.url), 'utf8'),
  report,
});

/** Answers API Gateway's HTTP API events. */
export const handler = gatewayHandler(app);

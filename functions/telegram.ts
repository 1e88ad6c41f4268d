import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, Context } from 'aws-lambda';
import type { Update } from 'telegraf/types';
import { createBot } from '../bot/bot.ts';
import { botSettings, type Credentials, parseCredentials } from '../bot/settings.ts';
import { logFailures } from '../bot/turn.ts';
import { lazy } from '../models/lazy.ts';
import { readSettings } from '../store/settings.ts';
import { bodyOf } from './http/gateway.ts';
import { bundledAnalyzer } from './shared/analyzer.ts';
import { createLookupCounter } from './shared/lookup-counts.ts';
import { isSameSecret } from './shared/same-secret.ts';
import { readSecret } from './shared/secrets.ts';
import { openDeployedServices } from './shared/services.ts';
import { createTelemetry } from './shared/telemetry.ts';

type Result = APIGatewayProxyStructuredResultV2;

const SECRET_HEADER = 'x-telegram-bot-api-secret-token';
const { log, measure } = createTelemetry('telegram');
const lookups = createLookupCounter();
const listeners = [lookups.onEvent, logFailures(log)];
const deployedServices = lazy(() =>
  openDeployedServices({ onEvent: (event) => listeners.forEach((hear) => hear(event)) }),
);

/** Undefined until the setup command has run, and while the secret cannot be read: Telegram resends what is refused. */
async function readCredentials(): Promise<Credentials | undefined> {
  try {
    return parseCredentials(await readSecret('KHICHDI_TELEGRAM_SECRET'));
  } catch (error) {
    log("The bot's secret cannot be read.", {}, error);
    return undefined;
  }
}

function parseUpdate(event: APIGatewayProxyEventV2): Update | undefined {
  try {
    const update = JSON.parse(bodyOf(event).toString());
    return Number.isInteger(update.update_id) ? update : undefined;
  } catch {
    return undefined;
  }
}

/** Telegram's webhook. Any status but 2xx makes Telegram send the update again, ahead of the rest of its chat. */
export async function handler(
  event: APIGatewayProxyEventV2,
  context?: Partial<Pick<Context, 'getRemainingTimeInMillis'>>,
): Promise<Result> {
  const startedAt = Date.now();
  const given = event.headers?.[SECRET_HEADER];
  const credentials = given ? await readCredentials() : undefined;
  if (!given || credentials === undefined || !isSameSecret(given, credentials.webhookSecret)) {
    measure({ Refused: 1 });
    return { statusCode: 403 };
  }
  const update = parseUpdate(event);
  if (update === undefined) {
    log('A body that is no update was dropped.', {});
    measure({ Dropped: 1 });
    return { statusCode: 200 };
  }
  const { token, username } = credentials;
  const settings = readSettings(botSettings, process.env);
  const services = await deployedServices();
  const bot = createBot({ token, username, settings, analyzer: bundledAnalyzer(), services, log });
  const outcome = await bot.handle(update, context?.getRemainingTimeInMillis?.());
  const durationMs = Date.now() - startedAt;
  const counts = lookups.take();
  log('update', { update: update.update_id, outcome, durationMs, ...counts });
  measure({
    Updates: 1,
    DurationMs: durationMs,
    Repeats: Number(outcome === 'repeat'),
    Postponed: Number(outcome === 'postponed'),
    Dropped: Number(outcome === 'dropped'),
    CacheHits: counts.cacheHits,
    CacheMisses: counts.cacheMisses,
    LookupFailures: counts.lookupFailures,
  });
  return { statusCode: outcome === 'postponed' ? 503 : 200 };
}

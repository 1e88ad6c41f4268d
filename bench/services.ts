import { startFakeSecrets } from '../test/http/support.ts';
import { startDynalite } from '../test/support/dynalite.ts';
import { BOT, type FakeTelegram, startFakeTelegram, TOKEN } from '../test/support/fake-telegram.ts';
import { startFakeWikipedia } from '../test/support/fake-wikipedia.ts';
import { buildBundle } from '../test/support/lambda.ts';
import type { Environment } from './processes.ts';
import { scratchPath } from './workspace.ts';

export const SECRET = 'the-benchmark-secret';
const NO_LIMIT = '1000000';

/** The outside world on loopback, and the bundles that call it. */
export interface Services {
  /** For a process on a user's machine, whose cache is a folder. */
  readonly localEnv: Environment;
  /** For a function, whose cache is a table. */
  readonly deployedEnv: Environment;
  readonly entries: { readonly api: string; readonly telegram: string };
  readonly telegram: FakeTelegram;
  wikipediaRequests(): number;
  close(): Promise<unknown>;
}

export async function startServices(): Promise<Services> {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const credentials = { token: TOKEN, webhookSecret: SECRET, username: BOT.username };
  const [wikipedia, telegram, dynalite, secrets] = await Promise.all([
    startFakeWikipedia(),
    startFakeTelegram(),
    startDynalite(),
    startFakeSecrets({ api: SECRET, telegram: JSON.stringify(credentials) }),
  ]);
  const [api, webhook] = [buildBundle('api'), buildBundle('telegram')];
  process.on('exit', api.remove).on('exit', webhook.remove);
  const wikipediaEnv = { ...wikipedia.env, KHICHDI_WIKIPEDIA_RATE: NO_LIMIT };
  return {
    localEnv: { ...wikipediaEnv, KHICHDI_CACHE_FOLDER: scratchPath() },
    deployedEnv: {
      ...wikipediaEnv,
      ...telegram.env,
      ...dynalite.env,
      ...secrets.env,
      KHICHDI_API_KEY_SECRET: 'api',
      KHICHDI_TELEGRAM_SECRET: 'telegram',
      KHICHDI_BOT_MESSAGES_A_MINUTE: NO_LIMIT,
      KHICHDI_BOT_NAMES_AN_HOUR: NO_LIMIT,
      KHICHDI_BOT_FILES_AN_HOUR: NO_LIMIT,
    },
    entries: { api: api.entry, telegram: webhook.entry },
    telegram,
    wikipediaRequests: () => wikipedia.requests.length,
    close: () => Promise.all([wikipedia, telegram, dynalite, secrets].map((service) => service.close())),
  };
}

import { Command } from 'commander';
import { createBot } from '../bot/bot.ts';
import { Client } from '../bot/client.ts';
import { poll } from '../bot/polling.ts';
import { leftForBotFather, registerMenu, SETUP_MS } from '../bot/profile.ts';
import { botSettings, readToken } from '../bot/settings.ts';
import { type Log, logFailures } from '../bot/turn.ts';
import { openServices } from '../lookup/services.ts';
import { createAnalyzer } from '../models/analyzer.ts';
import { KhichdiError } from '../models/errors.ts';
import { readSettings } from '../store/settings.ts';
import { type AnalyzerFlags, readAnalyzerFlags, withAnalyzerFlags } from './analyzer-options.ts';

interface Options extends AnalyzerFlags {
  readonly takeOver?: boolean;
}

const log: Log = (message, { update }, error) => {
  const facts = [new Date().toISOString(), update !== undefined && `update ${update}:`, message, describe(error)];
  console.error(facts.filter(Boolean).join(' '));
};

// Only our own errors are known not to quote a user's text.
function describe(error: unknown): string | undefined {
  if (error instanceof KhichdiError) return `${error.message} [${error.code}]`;
  return error instanceof Error ? `[${(error as NodeJS.ErrnoException).code ?? error.name}]` : undefined;
}

function webhookIsSet(username: string, url: string): KhichdiError {
  return new KhichdiError('WEBHOOK_SET', {
    // The path of a webhook that another program set may hold the token.
    problem: `@${username} is served by a webhook at ${new URL(url).host}, which polling would delete.`,
    remedy: "Use another bot's token, or pass --take-over and later run `npm run bot:setup` to hand it back.",
  });
}

async function run({ takeOver, ...flags }: Options): Promise<void> {
  const token = readToken(process.env);
  const settings = readSettings(botSettings, process.env);
  const { telegramUrl } = settings;
  const analyzer = createAnalyzer(await readAnalyzerFlags(flags));
  const services = openServices(process.env, { analyzer, weights: flags.weights, onEvent: logFailures(log) });

  const client = new Client({ token, telegramUrl, deadline: Date.now() + SETUP_MS });
  const me = await client.getMe();
  const { url } = await client.getWebhookInfo();
  if (url && !takeOver) throw webhookIsSet(me.username, url);
  await registerMenu(client);

  const stopping = new AbortController();
  // Not `once`: a library that finds no other listener for a signal kills the process.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => (stopping.signal.aborted ? process.exit(1) : stopping.abort()));
  }
  console.log([`Answering at https://t.me/${me.username}. Ctrl-C stops.`, ...leftForBotFather(me)].join('\n'));
  const bot = createBot({ token, username: me.username, settings, analyzer, services, log });
  await poll(bot, { token, telegramUrl, me, signal: stopping.signal });
}

export const command = withAnalyzerFlags(new Command('bot'))
  .description('Run the Telegram bot on this machine, by polling. TELEGRAM_BOT_TOKEN holds the token from @BotFather.')
  .option('--take-over', "delete the bot's webhook, if it has one")
  .action(run);

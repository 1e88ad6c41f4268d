import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { Telegram, TelegramError } from 'telegraf';
import { KhichdiError } from '../models/errors.ts';

const CALL_TIMEOUT_MS = 10_000;
// A wait is of use only if this much is left for the call that follows it.
const LEAST_CALL_MS = 1000;
const RETRIES = { retries: 3, minTimeout: 200 };
const SHUT_OUT = /(not enough|have no) rights|CHAT_WRITE_FORBIDDEN|TOPIC_(CLOSED|DELETED)|thread not found/;

/** Stands in for telegraf's errors, which can hold the token and the outgoing text. */
export class CallFailure extends KhichdiError {
  readonly method: string;
  /** Telegram's error code, or undefined where no proper answer came. */
  readonly status?: number;
  readonly retryAfterMs: number;
  /** The bot is blocked, muted or removed, or the topic is closed: somebody's choice, and no fault. */
  readonly isShutOut: boolean;

  constructor(method: string, refusal?: TelegramError['response']) {
    const status = refusal?.error_code;
    const [code, problem, remedy] = explain(method, status);
    super(code, { problem, remedy });
    this.method = method;
    this.status = status;
    this.retryAfterMs = 1000 * (refusal?.parameters?.retry_after ?? 0);
    this.isShutOut = status === 403 || SHUT_OUT.test(refusal?.description ?? '');
  }

  static from(method: string, error: unknown): CallFailure {
    return new CallFailure(method, error instanceof TelegramError ? error.response : undefined);
  }

  /** Whether the same call may work later. */
  get passing(): boolean {
    return isPassing(this.status);
  }
}

const isPassing = (status?: number): boolean => status === undefined || status === 429 || status >= 500;

function explain(method: string, status?: number): [code: string, problem: string, remedy: string] {
  if (status === 401 || (status === 404 && method === 'getMe')) {
    return ['BOT_TOKEN_REFUSED', 'Telegram does not know the bot token.', 'Copy it again from @BotFather (/mybots).'];
  }
  if (status === 409) {
    return ['BOT_IN_USE', "Another program or a webhook has taken over this bot's messages.", 'Run one at a time.'];
  }
  if (isPassing(status)) {
    const what = status === undefined ? 'gave no proper answer to' : `answered ${status} to`;
    return ['TELEGRAM_UNAVAILABLE', `Telegram ${what} ${method}.`, 'Check the connection, and try again.'];
  }
  return ['TELEGRAM_REFUSED', `Telegram refused ${method} with status ${status}.`, 'Report it if it happens again.'];
}

export interface ClientOptions {
  readonly token: string;
  readonly telegramUrl: string;
  /** When every call must have ended, in milliseconds since the epoch. */
  readonly deadline: number;
}

/** telegraf resolves methods against its root as a URL, which drops a last segment that has no slash after it. */
export const asApiRoot = (telegramUrl: string): string => telegramUrl.replace(/\/?$/, '/');

/** telegraf's client, but it keeps to a deadline, waits out 429, retries passing faults and throws only `CallFailure`. */
export class Client extends Telegram {
  readonly deadline: number;

  constructor({ token, telegramUrl, deadline }: ClientOptions) {
    super(token, { apiRoot: asApiRoot(telegramUrl) });
    this.deadline = deadline;
  }

  override callApi: Telegram['callApi'] = (method, payload) =>
    // telegraf's types name a polyfill of AbortSignal, and its code takes the native one.
    this.#persist(method, (signal) => super.callApi(method, payload, { signal: signal as never }));

  async download(fileId: string): Promise<Buffer> {
    const address = await this.getFileLink(fileId);
    return this.#persist('download', async (signal) => {
      const response = await fetch(address, { signal });
      if (!response.ok) throw new TelegramError({ error_code: response.status, description: response.statusText });
      return Buffer.from(await response.arrayBuffer());
    });
  }

  #persist<T>(method: string, call: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const timeLeft = (): number => Math.max(0, this.deadline - Date.now());
    const attempt = (): Promise<T> =>
      call(AbortSignal.timeout(Math.min(CALL_TIMEOUT_MS, timeLeft()))).catch((error: unknown) => {
        throw CallFailure.from(method, error);
      });
    return pRetry(attempt, {
      ...RETRIES,
      async onFailedAttempt(failure) {
        if (!(failure instanceof CallFailure) || !failure.passing || failure.retriesLeft === 0) throw failure;
        if (failure.retryAfterMs + LEAST_CALL_MS > timeLeft()) throw failure;
        await sleep(failure.retryAfterMs);
      },
    });
  }
}

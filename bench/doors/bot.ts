import { APOLOGY, MAX_FILE_MEGABYTES } from '../../bot/texts.ts';
import { gatewayEvent } from '../../test/http/support.ts';
import { startFunction } from '../../test/support/lambda.ts';
import { inTurn } from '../measure.ts';
import { SECRET } from '../services.ts';
import { NAMES } from '../texts.ts';
import { batches, type Job, sessionDoor } from './door.ts';

const COMMANDS: Record<Job, string> = {
  annotate: '/tag',
  transliterate: '/script',
  translate: '/translate',
  classify: '/question',
  link: '/who',
};

// Half of the limit, since some characters take several bytes.
const FILE = { count: Infinity, length: (MAX_FILE_MEGABYTES * 2 ** 20) / 2 };

/** The webhook's bundle, with its calls to the table and to Telegram. */
export const bot = sessionDoor({
  name: 'bot',
  env: ({ deployedEnv }) => deployedEnv,
  open(job, env, { entries, telegram }) {
    const instance = startFunction(entries.telegram, env);
    const headers = { 'x-telegram-bot-api-secret-token': SECRET };
    const command = COMMANDS[job];

    async function send(message: object, expected: 'text' | 'document'): Promise<void> {
      await instance.invoke(gatewayEvent('POST', '/', { body: JSON.stringify(telegram.message(message)), headers }));
      const [reply] = telegram.sent.splice(0);
      if (reply?.[expected] === undefined || reply.text === APOLOGY) {
        throw new Error(`The bot answered ${command} with: ${reply?.text}\n${instance.output().slice(-1000)}`);
      }
    }

    const say = (text?: string): Promise<void> => send({ text: `${command} ${text}` }, 'text');
    const upload = (lines: readonly string[]): Promise<void> =>
      send({ document: telegram.upload('posts.txt', lines.join('\n')), caption: command }, 'document');
    // /who takes a name, and no file.
    if (job === 'link') return { one: (text) => say(NAMES.find((name) => text.includes(name))), stop: instance.stop };
    return { one: say, many: (texts) => inTurn(batches(texts, FILE), upload), stop: instance.stop };
  },
});

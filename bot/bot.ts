import { Composer } from 'telegraf';
import type { Message, Update } from 'telegraf/types';
import { admit } from './allowances.ts';
import { answerPlainText, BUTTONS, TEXT_COMMANDS } from './answers.ts';
import { attempt, LEASE_MS, once, withStandIn } from './delivery.ts';
import type { DocumentRequest } from './documents.ts';
import { answerInline } from './inline.ts';
import { findLanguage, readMessage, readRequest, repliedTo, textOf } from './requests.ts';
import { BUTTON_GONE, COMMANDS, HINT, help, privacy, SOURCE_GONE, UNKNOWN_COMMAND, usage, welcome } from './texts.ts';
import { type BotOptions, type Outcome, type Reply, Turn } from './turn.ts';

export interface Bot {
  /** Answers an update within `timeMs`, or within its lease if that is shorter. */
  handle(this: void, update: Update, timeMs?: number): Promise<Outcome>;
}

// Kept back from calls to Telegram, for the store's last write.
const CLOSING_MS = 3000;

const MEDIA = [
  'sticker',
  'voice',
  'photo',
  'video',
  'video_note',
  'audio',
  'document',
  'contact',
  'location',
  'poll',
  'dice',
  'story',
];

const PAGES = new Map<string | undefined, (bot: BotOptions) => Reply>([
  ['start', welcome],
  ['help', ({ username }) => help(username)],
  ['privacy', ({ services }) => privacy(services.vias)],
]);

/** Decided before the store is touched, as a bot that is a group's admin gets all its chatter. */
function wantsAnswer({ incoming: message, callbackQuery, editedMessage, me, botInfo }: Turn): boolean {
  if (message === undefined) return callbackQuery !== undefined;
  const { command, addressee, document } = readMessage(message, me);
  const hasContent = textOf(message) !== '' || document !== undefined;
  if (addressee === 'another bot') return false;
  if (message.chat.type === 'private') {
    // An album comes as many messages, and a live location as endless edits: one hint each would be a flood.
    return hasContent || (!editedMessage && !('media_group_id' in message) && MEDIA.some((kind) => kind in message));
  }
  if (addressee === 'us') return true;
  if (command !== undefined) return Object.hasOwn(COMMANDS, command);
  return hasContent && repliedTo(message)?.from?.id === botInfo.id;
}

/** The readers of files load only when a file comes. */
async function answerDocument(turn: Turn, request: DocumentRequest): Promise<void> {
  return (await import('./documents.ts')).answerDocument(turn, request);
}

async function answerMessage(turn: Turn, message: Message): Promise<void> {
  const request = readRequest(message, turn.me);
  const { command, text, document, source, addressee } = request;
  const page = PAGES.get(command);
  if (page !== undefined) return turn.send(page(turn.bot));
  const answer = command === undefined ? answerPlainText : TEXT_COMMANDS.get(command);
  if (answer === undefined) return turn.send({ text: UNKNOWN_COMMAND });
  if (document !== undefined && command !== 'who') return answerDocument(turn, { ...request, document });
  if (text !== '') return turn.send(await answer(turn, request), source);
  if (command !== undefined) return turn.send(usage(command));
  return turn.send(addressee === 'us' ? help(turn.me) : { text: HINT });
}

/** A button's data is the name of an answer. After a colon may come a language, or a file's column. */
async function answerButton(turn: Turn, data: string, message?: Message): Promise<void> {
  const [name, choice] = data.split(':');
  const answer = BUTTONS.get(name);
  if (answer === undefined) return turn.acknowledge(BUTTON_GONE);
  const source = message && repliedTo(message);
  const request = source && readMessage(source, turn.me);
  if (!request?.text && !request?.document) return turn.acknowledge(SOURCE_GONE);
  // The spinner stops while the answer is worked out.
  const acknowledged = turn.acknowledge();
  try {
    const { document } = request;
    if (document !== undefined)
      await answerDocument(turn, { ...request, document, command: name, column: Number(choice) });
    else await turn.send(await answer(turn, { ...request, language: findLanguage(choice), indirect: true }), source);
  } finally {
    await acknowledged;
  }
}

const conversation = new Composer<Turn>()
  .on('inline_query', async (turn) => {
    turn.outcome = await attempt(turn, () => answerInline(turn, turn.inlineQuery.query));
  })
  .drop((turn) => !wantsAnswer(turn))
  .use(once, admit)
  .action(/.*/, (turn) => answerButton(turn, turn.match.input, turn.callbackQuery.message as Message | undefined))
  .on('message', (turn) => answerMessage(turn, turn.message))
  .on('edited_message', (turn) => answerMessage(turn, turn.editedMessage))
  .middleware();

/** The conversation, the same for polling and for the webhook. It calls Telegram only to answer. */
export function createBot(options: BotOptions): Bot {
  const bot = {
    ...options,
    services: { ...options.services, store: withStandIn(options.services.store, options.log) },
  };
  return {
    async handle(update, timeMs = LEASE_MS) {
      const turn = new Turn(update, bot, Date.now() + Math.min(timeMs, LEASE_MS) - CLOSING_MS);
      try {
        await conversation(turn, async () => {});
        return turn.outcome;
      } catch (error) {
        // Only an update of a shape that Telegram does not send gets here, and it would fail every time.
        turn.report('An update could not be read.', error);
        return 'dropped';
      }
    },
  };
}

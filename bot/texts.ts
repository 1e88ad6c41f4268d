import { Markup } from 'telegraf';
import { bold, code, fmt, join } from 'telegraf/format';
import { VIA_NAMES, type Via } from '../lookup/vias.ts';
import { INDIAN_LANGUAGES, languageName } from '../models/languages.ts';
import type { Reply } from './turn.ts';

/** Small enough to annotate, on the webhook's part of a core, in a fraction of its time. */
export const MAX_FILE_MEGABYTES = 1;

/** The commands, in the menu's order. One that acts on text has an example. */
export const COMMANDS: Readonly<Record<string, { readonly description: string; readonly example?: string }>> = {
  script: { description: 'Write text in its own script', example: 'aap kaise ho' },
  translate: { description: 'Give the meaning in English', example: 'mujhe bhook lagi hai' },
  tag: { description: 'Tell the language of each word', example: 'kal meeting hai kya' },
  question: { description: 'Tell what a question asks for', example: 'Taj Mahal kahan hai' },
  who: { description: 'Look a name up on Wikipedia', example: 'Lata Mangeshkar' },
  help: { description: 'See all that I can do' },
  privacy: { description: 'See what happens to your messages' },
  start: { description: 'Get examples to try' },
};

const EXAMPLES = [
  'kal Delhi me Modi ka speech tha',
  'Taj Mahal kahan hai?',
  'naan innaikku office ku late ah varuven',
  'ami kal Kolkata jabo, ticket ta confirm hoyeche',
];

export const APOLOGY = 'Sorry, something went wrong on my side, and I could not answer that.';
export const HINT = 'I can only read text: type a message, or send a .txt or .csv file.';
export const NO_WORDS = 'That is too little for me to go on. Try a sentence, such as “kal meeting hai kya”.';
export const SOURCE_GONE = 'The message that this button belongs to is gone. Please send it again.';
export const BUTTON_GONE = 'This button no longer works. Please send the message again.';
export const UNKNOWN_COMMAND = 'I don’t know that command. /help lists those that I do.';

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** "a, b and c". */
export function listed(items: readonly string[], last = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;
}

const languages = (last?: string): string => listed(INDIAN_LANGUAGES.map(languageName), last);

export function welcome(): Reply {
  return {
    text: fmt`Namaste! I read ${languages()} as people type them: in English letters, mixed with English.

Send me a message, and I’ll tell you its languages and names, and write it in its own script. Or tap an example below. /help has more.`,
    // A tap sends the example as the user's own message, so that the answer has a source for its buttons.
    keyboard: Markup.keyboard(EXAMPLES).oneTime().resize().selective().reply_markup,
  };
}

export function help(username: string): Reply {
  const commands = Object.entries(COMMANDS).flatMap(([name, { description, example }]) =>
    example === undefined ? [] : `/${name} – ${description}`,
  );
  return {
    text: fmt`Send me any text, and I’ll tell you its languages and names, and write it in its own script.

${bold('Commands')}
${join(commands, '\n')}
Put the text after the command, or send the command as a reply to a message. To choose the script, name it first: ${code('/script tamil vanakkam')}

${bold('In any chat')}, type ${code(`@${username} kya haal hai`)} to send it in its own script.

${bold('In a group')}, I answer only commands, mentions and replies to me.

${bold('Files')}: send a .txt or .csv of up to ${MAX_FILE_MEGABYTES} MB to get every row annotated. The caption can name the column to read.

/privacy tells what happens to your messages.`,
  };
}

export function privacy(vias: readonly Via[]): Reply {
  const services = listed(
    vias.map((via) => VIA_NAMES[via]),
    'or',
  );
  const paragraphs = [
    'I read your messages and files only to answer them. Their text is never stored or logged.',
    'For about a day I keep counts of your requests, to share the service fairly, and an unreadable fingerprint of each message, to notice edits.',
    'When you use /who or the Wikipedia button, the names alone go to Wikipedia, and to Bing if my owner has set that up. The names and what is found are cached, with nothing about who asked.',
    services && `Your text goes to ${services} only when you tap the button that names it.`,
    'Nothing else leaves me. Telegram itself keeps this chat, as it does any other.',
  ];
  return { text: paragraphs.filter(Boolean).join('\n\n') };
}

/** For a command that came with no text. */
export function usage(command: string): Reply {
  const what = command === 'who' ? 'a name' : 'your text';
  const choice = command === 'script' ? `\n\nTo choose the script, put ${languages('or')} before the text.` : '';
  return {
    text: fmt`Put ${what} after the command, like this:
${code(`/${command} ${COMMANDS[command].example}`)}
Or send /${command} as a reply to a message.${choice}`,
  };
}

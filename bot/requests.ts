import type { Document, Message } from 'telegraf/types';
import { INDIAN_LANGUAGES, type IndianLanguage, languageName } from '../models/languages.ts';

/** What a message or a button asks for. */
export interface Request {
  /** In lower case, without its slash. Undefined for a plain message. */
  readonly command?: string;
  readonly language?: IndianLanguage;
  /** The user's words, without the command and the bot's name. */
  readonly text: string;
  readonly document?: Document;
  /** The message that holds the words or the document. */
  readonly source: Message;
  /** Whether that is another message than the one that asks. */
  readonly indirect: boolean;
}

interface Reading extends Request {
  /** Whom the message names, after its command or in a mention. */
  readonly addressee?: 'us' | 'another bot';
}

const COMMAND = /^\/(\w+)(?:@(\w+))?(?![\w/])\s*/;
// A workbook is among them so that its sender is told how to save it. Any other file counts as its caption.
const READABLE = /\.(txt|csv|tsv|xlsx?|ods)$/i;
const LANGUAGE_WORD = /^([a-z]+)(?::\s*|\s+|$)/i;

export function findLanguage(word = ''): IndianLanguage | undefined {
  const wanted = word.toLowerCase().replace('bangla', 'bn');
  return INDIAN_LANGUAGES.find((code) => wanted === code || wanted === languageName(code).toLowerCase());
}

/** Splits "tamil vanakkam" into a language and its text. Most texts name none. */
export function splitLanguage(text: string): { language?: IndianLanguage; text: string } {
  const [prefix = '', word] = LANGUAGE_WORD.exec(text) ?? [];
  const language = word === undefined ? undefined : findLanguage(word);
  return { language, text: language ? text.slice(prefix.length) : text };
}

export function textOf(message: Message): string {
  return ('text' in message ? message.text : 'caption' in message ? message.caption : '') ?? '';
}

/** The message that this one replies to. In a forum, every message "replies" to the one that opened its topic. */
export function repliedTo(message: Message): Message | undefined {
  const replied = 'reply_to_message' in message ? (message.reply_to_message as Message | undefined) : undefined;
  return replied && 'forum_topic_created' in replied ? undefined : replied;
}

/** What one message says, whatever it replies to. */
export function readMessage(message: Message, username: string): Reading {
  const whole = textOf(message);
  const unmentioned = whole.replaceAll(new RegExp(`(?<!\\w)@${username}\\b[,:]? ?`, 'gi'), '');
  const [prefix = '', name, target] = COMMAND.exec(unmentioned.trim()) ?? [];
  const command = name?.toLowerCase();
  const rest = unmentioned.trim().slice(prefix.length);
  const { language, text } = command === 'script' ? splitLanguage(rest) : { text: rest };
  const isNamed = target === undefined ? unmentioned !== whole : target.toLowerCase() === username.toLowerCase();
  return {
    command,
    language,
    // A reply may quote a part of a message, or one from another chat.
    text: text || ('quote' in message && message.quote?.text) || '',
    document: 'document' in message && READABLE.test(message.document.file_name ?? '') ? message.document : undefined,
    source: message,
    indirect: false,
    addressee: isNamed ? 'us' : target === undefined ? undefined : 'another bot',
  };
}

/** What a message asks for. A command or a mention with nothing after it acts on the message that it replies to. */
export function readRequest(message: Message, username: string): Reading {
  const own = readMessage(message, username);
  const replied = repliedTo(message);
  if (own.text || own.document || !replied || !(own.command ?? own.addressee)) return own;
  const { text, document, language } = readMessage(replied, username);
  if (!text && !document) return own;
  return { ...own, text, document, language: own.language ?? language, source: replied, indirect: true };
}

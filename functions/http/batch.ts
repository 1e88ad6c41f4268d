import { KhichdiError } from '../../models/errors.ts';
import { checkText } from '../../models/text/limits.ts';
import { type ErrorReply, isShownError } from './errors.ts';
import { LIMITS } from './limits.ts';

/** A request's texts in order, each bad one replaced by its error. */
export type Batch = readonly (string | ErrorReply)[];

export function isFailed(item: unknown): item is ErrorReply {
  return typeof item === 'object' && item !== null && 'error' in item;
}

/** Checks `text` or `texts` before any work. A lone `text` is a batch of one, whose error is the request's. */
export function readBatch({ text, texts }: { text?: unknown; texts?: unknown[] }): Batch {
  if (texts === undefined) {
    if (text !== undefined) return [checked(text)];
    throw new KhichdiError('TEXT_MISSING', {
      problem: 'The request has no text.',
      remedy: 'Send {"text": "…"}, {"texts": ["…"]} or a plain-text body.',
      field: 'text',
    });
  }
  if (text !== undefined) {
    const remedy = 'Send one of them.';
    throw new KhichdiError('INVALID_FIELD', {
      problem: 'The request has both text and texts.',
      remedy,
      field: 'texts',
    });
  }
  if (texts.length > LIMITS.texts) throw tooLarge(`${texts.length} texts`, LIMITS.texts);

  let characters = 0;
  const batch = texts.map((item, index) => {
    try {
      const good = checked(item);
      characters += good.length;
      return good;
    } catch (error) {
      if (!isShownError(error)) throw error;
      return { error: { code: error.code, message: error.message, field: `texts[${index}]` } };
    }
  });
  if (characters > LIMITS.characters) throw tooLarge(`${characters} characters`, LIMITS.characters);
  return batch;
}

function checked(text: unknown): string {
  if (typeof text === 'string' && text.length > LIMITS.characters) {
    throw new KhichdiError('TEXT_TOO_LONG', {
      problem: `The text has ${text.length} characters, and the limit is ${LIMITS.characters}.`,
      remedy: 'Split it into several requests.',
      field: 'text',
    });
  }
  checkText(text);
  return text;
}

function tooLarge(amount: string, limit: number): KhichdiError {
  return new KhichdiError('BATCH_TOO_LARGE', {
    problem: `The batch has ${amount}, and the limit is ${limit}.`,
    remedy: 'Split it into several requests.',
    field: 'texts',
  });
}

/** Does `work` on each item that has not failed. */
export function mapGood<Item, Result>(
  items: readonly (Item | ErrorReply)[],
  work: (item: Item) => Result,
): (Result | ErrorReply)[] {
  return items.map((item) => (isFailed(item) ? item : work(item)));
}

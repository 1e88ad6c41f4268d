import { FmtString } from 'telegraf/format';

const MAX_MESSAGE_LENGTH = 4096;
const MAX_ENTITIES = 100;

/** At most `length` UTF-16 units. A cut falls between whole letters, and shows as an ellipsis. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const firstLeftOut = new Intl.Segmenter().segment(text).containing(length - 1);
  return `${text.slice(0, firstLeftOut?.index).trimEnd()}…`;
}

/** The content, cut to what Telegram takes in one message. */
export function fit(content: string | FmtString, length = MAX_MESSAGE_LENGTH): FmtString {
  const whole = FmtString.normalise(content);
  const text = clip(whole.text, length);
  const entities = whole.entities
    ?.map((entity) => ({ ...entity, length: Math.min(entity.length, text.length - entity.offset) }))
    .filter((entity) => entity.length > 0)
    .slice(0, MAX_ENTITIES);
  return new FmtString(text, entities);
}

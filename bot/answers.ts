import { Markup } from 'telegraf';
import { code } from 'telegraf/format';
import type { InlineKeyboardButton } from 'telegraf/types';
import { VIA_NAMES, VIAS, type Via } from '../lookup/vias.ts';
import type { Annotation } from '../models/annotation.ts';
import { INDIAN_LANGUAGES, isIndianLanguage, languageName } from '../models/languages.ts';
import { NAMES_AT_ONCE, spend } from './allowances.ts';
import type { Request } from './requests.ts';
import { NO_WORDS } from './texts.ts';
import type { Reply, Turn } from './turn.ts';
import { articles, distinctNames, meaning, overview, questionVerdict, SCRIPT_LENGTH, wordByWord } from './wording.ts';

const MAX_NAME_LENGTH = 100;

type Answer = (turn: Turn, request: Request) => Reply | Promise<Reply>;

const { callback: button } = Markup.button;

function keyboard(buttons: (InlineKeyboardButton | false)[], columns: number): Reply['keyboard'] {
  const shown = buttons.filter((each) => each !== false);
  return shown.length === 0 ? undefined : Markup.inlineKeyboard(shown, { columns }).reply_markup;
}

const hasIndianWords = ({ languages }: Annotation): boolean => Object.keys(languages).some(isIndianLanguage);

export function answerPlainText({ bot: { analyzer } }: Turn, { text }: Request): Reply {
  const annotation = analyzer.annotate(text);
  const isIndian = hasIndianWords(annotation);
  const isKnown = annotation.language !== null && annotation.language !== 'O';
  const native = isIndian ? analyzer.transliterate(text).text : text;
  const buttons = [
    isIndian && button('English meaning', 'translate'),
    (isKnown || annotation.entities.length > 0) && button('Word by word', 'tag'),
    annotation.entities.length > 0 && button('Look up names on Wikipedia', 'who'),
    native !== text && native.length > SCRIPT_LENGTH && button('All of it in its own script', 'script'),
  ];
  return {
    text: overview({
      annotation,
      native: native === text ? undefined : native,
      classification: isKnown ? analyzer.classify(text) : undefined,
    }),
    keyboard: keyboard(buttons, isIndian && native.length <= SCRIPT_LENGTH ? 2 : 1),
  };
}

const script: Answer = ({ bot: { analyzer } }, { text, language }) => {
  if (!/\p{L}/u.test(text)) return { text: NO_WORDS };
  if (!/[a-z]/i.test(text)) return { text: 'That is in its own script already.' };
  let native = analyzer.transliterate(text, { language }).text;
  // Whoever names a script for a name or an English word wants that written in it.
  if (native === text && language) native = analyzer.transliterate(text, { language, all: true }).text;
  // The result stands alone, to be copied or forwarded.
  if (native !== text || language) return { text: code(native) };
  const choices = INDIAN_LANGUAGES.map((each) => button(languageName(each), `script:${each}`));
  return { text: 'Which language’s script shall I write that in?', keyboard: keyboard(choices, 3) };
};

const translate: Answer = ({ bot: { analyzer, services } }, { text }) => {
  const annotation = analyzer.annotate(text);
  if (!hasIndianWords(annotation)) {
    const isEnglish = annotation.language === 'en';
    return { text: isEnglish ? 'That is in English already.' : 'I see no words there in a language that I know.' };
  }
  const offers = services.vias.map((via) => button(`Send it to ${VIA_NAMES[via]}`, via));
  return { text: meaning(analyzer.translate(text)), keyboard: keyboard(offers, 1) };
};

function translateVia(via: Via): Answer {
  return async (turn, { text }) => {
    const { vias, translator } = turn.bot.services;
    if (!vias.includes(via)) return { text: `I no longer use ${VIA_NAMES[via]}.` };
    const refusal = await spend(turn, 'characters', text.length);
    return { text: refusal?.notice ?? meaning(await translator(via).translate(text)) };
  };
}

async function withinAllowance(turn: Turn, names: number, lookUp: () => Promise<Reply['text']>): Promise<Reply> {
  const refusal = (await spend(turn, 'nameBurst', names)) ?? (await spend(turn, 'names', names));
  return { text: refusal?.notice ?? (await lookUp()) };
}

/** Looks up the name that follows /who, or the names in another message. */
const who: Answer = (turn, { text, indirect }) => {
  const { analyzer, services, settings } = turn.bot;
  if (!indirect) {
    if (text.length > MAX_NAME_LENGTH) return { text: 'That is too long for a name. Give me just one name.' };
    const name = text.replace(/\s*\?+$/, '') || text;
    return withinAllowance(turn, 1, async () => articles([await services.linker.lookUp(name)]));
  }
  const annotation = analyzer.annotate(text);
  const names = distinctNames(annotation.entities);
  if (names.length === 0) return { text: 'I found no names in that. To look one up, put it after /who.' };
  const entities = names.slice(0, Math.min(NAMES_AT_ONCE, settings.botNamesAnHour));
  return withinAllowance(turn, entities.length, async () => {
    const linked = await services.linker.link({ ...annotation, entities });
    return articles(linked.entities, names.length - entities.length);
  });
};

/** The commands that act on text. */
export const TEXT_COMMANDS: ReadonlyMap<string, Answer> = new Map<string, Answer>([
  ['tag', ({ bot }, { text }) => ({ text: wordByWord(bot.analyzer.annotate(text)) })],
  ['question', ({ bot }, { text }) => ({ text: questionVerdict(bot.analyzer.classify(text)) })],
  ['script', script],
  ['translate', translate],
  ['who', who],
]);

/** Text goes to a translation service only by a button that names it. */
export const BUTTONS: ReadonlyMap<string, Answer> = new Map([
  ...TEXT_COMMANDS,
  ...VIAS.map((via) => [via, translateVia(via)] as const),
]);

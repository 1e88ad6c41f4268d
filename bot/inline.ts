import type { InlineQueryResultArticle } from 'telegraf/types';
import type { Analyzer } from '../models/analyzer.ts';
import { INDIAN_LANGUAGES, isIndianLanguage, languageName } from '../models/languages.ts';
import type { Transliteration } from '../models/transliteration/transliterator.ts';
import { isAllowed } from './allowances.ts';
import { CallFailure } from './client.ts';
import { splitLanguage } from './requests.ts';
import type { Turn } from './turn.ts';

const RESPELLINGS = 5;
// So few words seldom show their language, so every script is offered.
const FEW_WORDS = 2;

type Offer = readonly [text: string, description: string];

/** The text with one word spelt another way. The word being typed comes first, and then each word's second choice. */
function respellings(input: string, { words }: Transliteration): Offer[] {
  const withSpelling = (changed: number, spelling: string): string =>
    words
      .map((word, at) => input.slice(words[at - 1]?.end ?? 0, word.start) + (at === changed ? spelling : word.native))
      .join('') + input.slice(words.at(-1)?.end);
  return words
    .flatMap((word, at) =>
      word.alternatives
        .filter((spelling) => spelling !== word.native)
        .map((spelling, rank) => ({ word, at, spelling, rank: at === words.length - 1 ? rank / 2 : rank })),
    )
    .sort((a, b) => a.rank - b.rank || b.at - a.at)
    .slice(0, RESPELLINGS)
    .map(({ word, at, spelling }) => [withSpelling(at, spelling), `“${word.text}” as ${spelling}`]);
}

function offers({ transliterate }: Analyzer, query: string): Offer[] {
  // Only "tamil: ..." names a language, as "hi" and "Hindi" also start ordinary messages.
  const { language, text } = /^[a-z]+:/i.test(query) ? splitLanguage(query) : { text: query };
  const best = transliterate(text, { language });
  const whole = (code: string): string => transliterate(text, { language: code, all: true }).text;
  const main = isIndianLanguage(best.language) ? best.language : undefined;
  const found: Offer[] = [[best.text, main ? languageName(main) : 'In its own script']];
  if (main) found.push([whole(main), `${languageName(main)}, English words too`]);
  found.push(...respellings(text, best));
  const isInDoubt = best.words.length === 0 || text.split(/\s+/).length <= FEW_WORDS;
  if (language === undefined && isInDoubt)
    found.push(...INDIAN_LANGUAGES.map((code): Offer => [whole(code), languageName(code)]));
  return found.filter(([offer], at) => offer !== text && found.findIndex(([other]) => other === offer) === at);
}

/** Offers what is being typed in native script. A keystroke touches no store, and counts against no allowance. */
export async function answerInline(turn: Turn, query: string): Promise<void> {
  const results = (isAllowed(turn) ? offers(turn.bot.analyzer, query.trim()) : []).map(
    ([text, description], at): InlineQueryResultArticle => ({
      type: 'article',
      id: String(at),
      title: text,
      description,
      input_message_content: { message_text: text },
    }),
  );
  const prompt = isAllowed(turn) ? 'Type in English letters: kya haal hai' : 'This bot is private';
  try {
    await turn.answerInlineQuery(results, {
      // Otherwise Telegram serves one user's answer to the next, whatever the allow-list says.
      is_personal: true,
      button: results.length === 0 ? { text: prompt, start_parameter: 'inline' } : undefined,
    });
  } catch (error) {
    // The query has expired, or the next keystroke has replaced it: trying later helps nobody.
    if (!(error instanceof CallFailure)) throw error;
    turn.report('An inline answer was not delivered.', error);
  }
}

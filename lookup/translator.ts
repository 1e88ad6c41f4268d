import pLimit from 'p-limit';
import { type Analyzer, createAnalyzer } from '../models/analyzer.ts';
import type { Annotation } from '../models/annotation.ts';
import { KhichdiError } from '../models/errors.ts';
import type { TranslateOptions, Translation } from '../models/translation/glosser.ts';
import { checkSettings } from '../store/settings.ts';
import { untilAborted, withDeadline } from './deadline.ts';
import type { OnEvent } from './events.ts';
import { asFailure, Timeout } from './failure.ts';
import { type TranslatorSettings, translatorSettings } from './settings.ts';
import { createAmazon } from './translation/amazon.ts';
import { createGoogle } from './translation/google.ts';
import { splitText } from './translation/service.ts';
import { VIAS, type Via } from './vias.ts';

export interface TranslatorOptions extends TranslatorSettings {
  /** Google unless given. */
  readonly via?: Via;
  /** Writes the native script and the gloss. Pass yours, so that its models load once. */
  readonly analyzer?: Analyzer;
  readonly onEvent?: OnEvent;
}

export interface Translator {
  /** The service's English, or the gloss with a `fallbackReason`. It rejects only for bad input. */
  translate(this: void, text: string, options?: TranslateOptions): Promise<Translation>;
}

const SERVICES = { google: createGoogle, amazon: createAmazon };
const AT_ONCE = 8;

/** The language to translate from: never English, even where that carries the grammar. */
function sourceLanguage({ language, languages }: Annotation): string | undefined {
  return [language ?? 'en', ...Object.keys(languages)].find((code) => code !== 'en');
}

/**
 * Makes a translator, which sends a message in its native script to Google or Amazon for fluent English.
 *
 * @example
 * const translator = createTranslator({ via: 'google', googleKey });
 * const { text, method } = await translator.translate('Hazarduari te koto dorja ache?');
 */
export function createTranslator(options: TranslatorOptions = {}): Translator {
  const { via = 'google', analyzer = createAnalyzer(), onEvent } = options;
  if (!VIAS.includes(via)) {
    throw new KhichdiError('UNKNOWN_SERVICE', {
      problem: `${JSON.stringify(via)} is not a translation service.`,
      remedy: `Choose from ${VIAS.join(', ')}.`,
      field: 'via',
      value: via,
    });
  }
  const settings = checkSettings(translatorSettings, options);
  const service = SERVICES[via](settings);
  const limit = pLimit(AT_ONCE);

  async function ask(native: string, language: string, signal: AbortSignal): Promise<string> {
    const pieces = await limit.map(splitText(native, service.maxLength), async (piece) => {
      const words = piece.trim();
      if (words === '') return piece;
      if (signal.aborted) throw new Timeout(via);
      onEvent?.({ type: 'request', service: via });
      const english = await untilAborted(via, signal, service.translate(words, language, signal));
      return piece.replace(words, () => english);
    });
    return pieces.join('');
  }

  return {
    async translate(text, translateOptions) {
      const gloss = analyzer.translate(text, translateOptions);
      const language = translateOptions?.language ?? sourceLanguage(analyzer.annotate(text));
      if (language === undefined || text.trim() === '') return gloss;
      const native = analyzer.transliterate(text, translateOptions).text;
      try {
        const english = await withDeadline(settings.translateDeadlineMs, (signal) =>
          untilAborted(via, signal, ask(native, language, signal)),
        );
        return { ...gloss, text: english, method: via };
      } catch (error) {
        const reason = asFailure(via, error).message;
        onEvent?.({ type: 'failure', service: via, reason });
        return { ...gloss, fallbackReason: reason };
      }
    },
  };
}

import type { Analyzer } from '../models/analyzer.ts';
import type { TranslateOptions, Translation } from '../models/translation/glosser.ts';
import type { OnEvent } from './events.ts';
import type { TranslatorSettings } from './settings.ts';
import type { Via } from './vias.ts';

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

export function createTranslator(_options: TranslatorOptions = {}): Translator {
  return { translate: () => Promise.reject(new Error('Machine translation is not built yet.')) };
}

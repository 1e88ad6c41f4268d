import { lazy } from '../models/lazy.ts';
import { openStore, type Store } from '../store/index.ts';
import { type Environment, readSettings, storeSettings } from '../store/settings.ts';
import { createLinker, type Linker, type LinkerOptions } from './linker.ts';
import { linkerSettings, translatorSettings } from './settings.ts';
import { createTranslator, type Translator, type TranslatorOptions } from './translator.ts';
import { VIAS, type Via } from './vias.ts';

export type ServiceOverrides = LinkerOptions & Omit<TranslatorOptions, 'via'>;

export interface Services {
  readonly store: Store;
  readonly linker: Linker;
  /** The translation services that the operator has set up, and so agreed to pay for. */
  readonly vias: readonly Via[];
  translator(this: void, via: Via): Translator;
}

/**
 * Checks the `KHICHDI_*` variables, and gives all that they set up. Nothing is contacted before it is used.
 *
 * @example
 * const { linker, translator } = openServices(process.env, { analyzer });
 */
export function openServices(environment: Environment, overrides: ServiceOverrides = {}): Services {
  const options: ServiceOverrides = {
    ...readSettings(storeSettings, environment),
    ...readSettings(linkerSettings, environment),
    ...readSettings(translatorSettings, environment),
    ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined)),
  };
  const store = options.store ?? openStore(options);
  const setUp = { google: options.googleKey, amazon: options.amazonRegion };
  const translators = new Map(VIAS.map((via) => [via, lazy(() => createTranslator({ ...options, via }))]));
  return {
    store,
    linker: createLinker({ ...options, store }),
    vias: VIAS.filter((via) => setUp[via] !== undefined),
    translator: (via) => translators.get(via)?.() ?? createTranslator({ via }),
  };
}

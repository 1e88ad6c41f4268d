export { createMemoryStore, openStore, type Store } from '../store/index.ts';
export type { LookupEvent } from './events.ts';
export { createLinker, type Linker, type LinkerOptions, MAX_NAMES } from './linker.ts';
export { openServices, type ServiceOverrides, type Services } from './services.ts';
export type { Secret } from './settings.ts';
export { createTranslator, type Translator, type TranslatorOptions } from './translator.ts';
export { VIA_NAMES, VIAS, type Via } from './vias.ts';

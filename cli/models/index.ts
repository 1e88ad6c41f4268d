import * as pages from './pages.ts';
import * as questions from './questions.ts';
import * as translation from './translation.ts';
import * as transliteration from './transliteration.ts';
import * as words from './words.ts';

/** In the order of training: a model may build on those before it. */
export const MODELS = [words, pages, transliteration, translation, questions];

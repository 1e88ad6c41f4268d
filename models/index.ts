export { type Analyzer, type AnalyzerOptions, createAnalyzer } from './analyzer.ts';
export type { AnnotateOptions, Annotation, Entity, EntityType, Link, Span, Token } from './annotation.ts';
export type { OwnName } from './entities/own-names.ts';
export { KhichdiError } from './errors.ts';
export type { Classification } from './questions/classifier.ts';
export { MAX_TEXT_LENGTH } from './text/limits.ts';
export type { GlossedWord, TranslateOptions, Translation } from './translation/glosser.ts';
export type { TransliteratedWord, TransliterateOptions, Transliteration } from './transliteration/transliterator.ts';

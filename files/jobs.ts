import type { Linker, Translator } from '../lookup/index.ts';
import type { Analyzer } from '../models/analyzer.ts';
import type { AnnotateOptions } from '../models/annotation.ts';
import type { JobName } from '../models/jobs.ts';
import type { TransliterateOptions } from '../models/transliteration/transliterator.ts';

export type JobOptions = AnnotateOptions & TransliterateOptions;

export type Result<Job extends JobName = JobName> = ReturnType<Analyzer[Job]>;

/** The services that a run may ask. With neither, nothing leaves the process. */
export interface OutsideServices {
  readonly linker?: Linker;
  readonly translator?: Translator;
}

export function runJob(analyzer: Analyzer, job: JobName, text: string, options: JobOptions): Result {
  return job === 'classify' ? analyzer.classify(text) : analyzer[job](text, options);
}

const TRANSLATIONS_AT_ONCE = 4;

/** Improves on the offline results of some texts, in order: links for names, fluent English for a gloss. */
export async function askServices(
  { linker, translator }: OutsideServices,
  job: JobName,
  done: readonly { text: string; result: Result }[],
  options: JobOptions,
): Promise<Result[]> {
  const results = done.map(({ result }) => result);
  if (job === 'annotate' && linker) return linker.linkAll(results as Result<'annotate'>[]);
  if (job !== 'translate' || !translator) return results;
  const { default: pLimit } = await import('p-limit');
  return pLimit(TRANSLATIONS_AT_ONCE).map(done, ({ text }) => translator.translate(text, options));
}

/** Why a service left this result as it was offline, if one did. */
export function shortfall(result: Result): string | undefined {
  if ('entities' in result) return result.entities.find(({ linkError }) => linkError !== undefined)?.linkError;
  return 'fallbackReason' in result ? result.fallbackReason : undefined;
}

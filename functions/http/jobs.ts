import type { Services } from '../../lookup/services.ts';
import { VIA_NAMES, type Via } from '../../lookup/vias.ts';
import type { Analyzer } from '../../models/analyzer.ts';
import type { Annotation } from '../../models/annotation.ts';
import { KhichdiError } from '../../models/errors.ts';
import type { JobName } from '../../models/jobs.ts';
import { type Batch, isFailed, mapGood } from './batch.ts';
import type { ErrorReply } from './errors.ts';
import { LIMITS } from './limits.ts';
import type { JobRequest } from './schemas.ts';

export interface Tools {
  readonly analyzer: Analyzer;
  /** Called only for a request that needs an outside service. */
  readonly services: () => Promise<Pick<Services, 'linker' | 'vias' | 'translator'>>;
}

type Runner<Job extends JobName> = (
  batch: Batch,
  request: JobRequest<Job>,
  tools: Tools,
) => object[] | Promise<object[]>;

/** Each job gives one result, or error, for each text of the batch. */
export const RUNNERS: { readonly [Job in JobName]: Runner<Job> } = {
  annotate(batch, { languages, pretokenized, link }, tools) {
    const options = { languages, pretokenized };
    const annotations = mapGood(batch, (text) => tools.analyzer.annotate(text, options));
    return link ? linked(annotations, tools) : annotations;
  },
  transliterate: (batch, { language, all }, { analyzer }) =>
    mapGood(batch, (text) => analyzer.transliterate(text, { language, all })),
  translate: (batch, { language, via }, tools) =>
    via === undefined
      ? mapGood(batch, (text) => tools.analyzer.translate(text, { language }))
      : translatedVia(via, batch, language, tools),
  classify: (batch, _request, { analyzer }) => mapGood(batch, (text) => analyzer.classify(text)),
};

async function linked(items: (Annotation | ErrorReply)[], { services }: Tools): Promise<object[]> {
  const annotations = items.filter((item): item is Annotation => !isFailed(item));
  const names = annotations.reduce((sum, { entities }) => sum + entities.length, 0);
  if (names > LIMITS.linkedNames) throw tooManyLookups('link', `${names} names`, LIMITS.linkedNames);
  const results = await (await services()).linker.linkAll(annotations);
  let next = 0;
  return mapGood(items, () => results[next++]);
}

async function translatedVia(via: Via, batch: Batch, language: string | undefined, tools: Tools): Promise<object[]> {
  const texts = batch.filter((item) => typeof item === 'string');
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  if (texts.length > LIMITS.viaTexts) throw tooManyLookups('via', `${texts.length} texts`, LIMITS.viaTexts);
  if (characters > LIMITS.viaCharacters) throw tooManyLookups('via', `${characters} characters`, LIMITS.viaCharacters);
  const { vias, translator } = await tools.services();
  if (!vias.includes(via)) {
    throw new KhichdiError('SERVICE_NOT_SET_UP', {
      problem: `${VIA_NAMES[via]} is not set up on this server.`,
      remedy: 'Leave out via to get the gloss, or set the service up as docs/http.md describes.',
      field: 'via',
    });
  }
  const results = await Promise.all(texts.map((text) => translator(via).translate(text, { language })));
  let next = 0;
  return mapGood(batch, () => results[next++]);
}

function tooManyLookups(field: 'link' | 'via', amount: string, limit: number): KhichdiError {
  return new KhichdiError('TOO_MANY_LOOKUPS', {
    problem: `The request has ${amount}, and with ${field} the limit is ${limit}.`,
    remedy: `Split it into several requests, or leave out ${field}.`,
    field,
  });
}

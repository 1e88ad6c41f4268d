import type { Annotation, Entity } from '../models/annotation.ts';
import { createPageTyper } from '../models/entities/page-typer.ts';
import { KhichdiError } from '../models/errors.ts';
import { lazy } from '../models/lazy.ts';
import { checkText } from '../models/text/limits.ts';
import { openWeights } from '../models/weights-source.ts';
import { openStore, type Store, type StoreSettings } from '../store/index.ts';
import { checkSettings } from '../store/settings.ts';
import { withDeadline } from './deadline.ts';
import type { OnEvent } from './events.ts';
import { Failure } from './failure.ts';
import { guardStore } from './guarded-store.ts';
import { mentionsOf, resolvedAnnotation, resolvedEntities } from './linking/annotations.ts';
import type { Mention } from './linking/ranking.ts';
import { createResolver, type Resolution } from './linking/resolver.ts';
import { type LinkerSettings, linkerSettings } from './settings.ts';
import { openEncyclopedia } from './wikipedia/encyclopedia.ts';

/** The most distinct names in one call. A patient linker has no limit. */
export const MAX_NAMES = 100;

export interface LinkerOptions extends LinkerSettings, StoreSettings {
  /** In place of the store that `table` or `cacheFolder` selects. */
  readonly store?: Store;
  /** A folder that `khichdi train` wrote. */
  readonly weights?: string;
  /** For files: wait for the rate limit, with no deadline for the call as a whole. */
  readonly patient?: boolean;
  readonly onEvent?: OnEvent;
}

export interface Linker {
  /** A new annotation in which every name has a `linkStatus`. A service that fails never makes it reject. */
  link(this: void, annotation: Annotation): Promise<Annotation>;
  /** The same for many messages, whose names share requests and one deadline. */
  linkAll(this: void, annotations: readonly Annotation[]): Promise<Annotation[]>;
  /** Looks up one name with no message around it. Its type is its page's, or `other`; its confidence is its link's score. */
  lookUp(this: void, name: string): Promise<Entity>;
}

// The share of the deadline that one call on the store may take, so that Wikipedia has the rest.
const STORE_SHARE = 1 / 3;

function checkAnnotation(annotation: Partial<Annotation> | undefined): void {
  if (Array.isArray(annotation?.entities) && Array.isArray(annotation.tokens)) return;
  throw new KhichdiError('NOT_AN_ANNOTATION', {
    problem: `A linker takes an annotation, and this ${typeof annotation} has no tokens and entities.`,
    remedy: 'Pass it the result of `analyzer.annotate(text)`.',
    field: 'annotation',
    value: typeof annotation,
  });
}

function checkCount(mentions: readonly Mention[]): void {
  const count = new Set(mentions.map(({ name }) => name.toLowerCase())).size;
  if (count <= MAX_NAMES) return;
  throw new KhichdiError('TOO_MANY_NAMES', {
    problem: `There are ${count} different names to look up, and the limit for one call is ${MAX_NAMES}.`,
    remedy: 'Link less text at a time, or link it as a file.',
    field: 'link',
    value: count,
  });
}

/**
 * Makes a linker, which finds the Wikipedia articles of names. Make one and keep it: it holds the cache and the queue.
 *
 * @example
 * const linker = createLinker({ wikipediaContact: 'you@example.org' });
 * const { entities } = await linker.link(analyzer.annotate('AAP ne delhi me rally ki'));
 */
export function createLinker(options: LinkerOptions = {}): Linker {
  const { store = openStore(options), weights, patient = false, onEvent = () => {} } = options;
  const settings = checkSettings(linkerSettings, options);
  const { linkDeadlineMs } = settings;
  const tryStore = guardStore(store, patient ? linkDeadlineMs : linkDeadlineMs * STORE_SHARE, onEvent);
  const resolver = lazy(() =>
    createResolver(
      openEncyclopedia({ ...settings, patient, tryStore, onEvent }),
      createPageTyper(openWeights(weights).load('pages')),
    ),
  );

  async function resolve(mentions: readonly Mention[]): Promise<Resolution[]> {
    if (mentions.length === 0) return [];
    if (!patient) checkCount(mentions);
    return withDeadline(patient ? undefined : linkDeadlineMs, (signal) => resolver()(mentions, signal));
  }

  async function linkAll(annotations: readonly Annotation[]): Promise<Annotation[]> {
    annotations.forEach(checkAnnotation);
    const mentions = annotations.map(mentionsOf);
    const resolutions = await resolve(mentions.flat());
    let next = 0;
    return annotations.map((annotation, at) => {
      const first = next;
      next += mentions[at].length;
      return resolvedAnnotation(annotation, mentions[at], resolutions.slice(first, next));
    });
  }

  return {
    linkAll,
    link: async (annotation) => (await linkAll([annotation]))[0],
    async lookUp(name) {
      checkText(name);
      const mention: Mention = { name: name.trim(), type: undefined, doubtful: true, context: [] };
      const [resolution] = await resolve([mention]);
      const whole = Array.isArray(resolution) ? undefined : resolution;
      const choice = whole instanceof Failure ? undefined : whole;
      const entity: Entity = { text: name, start: 0, end: name.length, type: 'other', confidence: choice?.score ?? 0 };
      return resolvedEntities(entity, mention, whole)[0];
    },
  };
}

import type { Annotation, Entity } from '../models/annotation.ts';
import type { Store, StoreSettings } from '../store/index.ts';
import type { OnEvent } from './events.ts';
import type { LinkerSettings } from './settings.ts';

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
  /** Looks up one name with no message around it. Its type is its page's, or `other`. */
  lookUp(this: void, name: string): Promise<Entity>;
}

export function createLinker(_options: LinkerOptions = {}): Linker {
  const notBuilt = (): Promise<never> => Promise.reject(new Error('Linking is not built yet.'));
  return { link: notBuilt, linkAll: notBuilt, lookUp: notBuilt };
}

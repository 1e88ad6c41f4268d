import type { EntityType } from '../annotation.ts';

/** A name that the shipped models may not know: a product, a colleague, a village. */
export interface OwnName {
  readonly name: string;
  readonly type: EntityType;
}

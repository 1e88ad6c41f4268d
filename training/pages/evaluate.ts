import { ENTITY_TYPES, type EntityType } from '../../models/annotation.ts';
import type { PageTyper } from '../../models/entities/page-typer.ts';
import type { PageExample } from './examples.ts';
import { typeByKeywords } from './keywords.ts';

export interface PageScore {
  readonly method: string;
  readonly pages: number;
  readonly accuracy: number;
  /** The recall of each of `ENTITY_TYPES`. */
  readonly recalls: readonly number[];
}

function score(method: string, examples: readonly PageExample[], guess: (lead: string) => EntityType): PageScore {
  const shareRight = (some: readonly PageExample[]): number =>
    some.filter(({ type, lead }) => guess(lead) === type).length / (some.length || 1);
  return {
    method,
    pages: examples.length,
    accuracy: shareRight(examples),
    recalls: ENTITY_TYPES.map((type) => shareRight(examples.filter((example) => example.type === type))),
  };
}

export function evaluatePages(typer: PageTyper, examples: readonly PageExample[]): PageScore[] {
  const byBayes = (lead: string): EntityType => typer.type({ lead }).type;
  const confident = examples.filter((example) => typer.type(example).confident);
  return [
    score('naive Bayes', examples, byBayes),
    score('naive Bayes, where confident', confident, byBayes),
    ...[5, 1, 0].map((margin) => score(`keywords, margin ${margin}`, examples, (lead) => typeByKeywords(lead, margin))),
  ];
}

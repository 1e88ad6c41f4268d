import type { EntityType } from '../../models/annotation.ts';
import { KhichdiError } from '../../models/errors.ts';
import type { Row } from '../corpora.ts';

export interface PageExample {
  readonly type: EntityType;
  readonly lead: string;
}

const TYPES = new Map<string, EntityType>([
  ['PER', 'person'],
  ['LOC', 'location'],
  ['ORG', 'organization'],
  ['OTHER', 'other'],
]);

/** Reads rows of a label and a lead. */
export function pageExamples(rows: readonly Row[], path: string): PageExample[] {
  return rows.map(([label, lead], at) => {
    const type = TYPES.get(label);
    if (type !== undefined && lead !== undefined) return { type, lead };
    throw new KhichdiError('BAD_PAGE_ROW', {
      problem: `Row ${at + 1} of ${path} is not a label, a tab and a lead.`,
      remedy: `Start each row with one of ${[...TYPES.keys()].join(', ')}.`,
      field: 'corpora',
      value: at + 1,
    });
  });
}

import type { Row } from '../corpora.ts';
import type { Verdict } from '../words/measures.ts';
import { type HierarchicalRun, trainHierarchical } from './train.ts';

/** Trains the paper's method on one set of (word, label) sentences, and labels another. */
export function judgeHierarchical(
  { train, test }: Record<'train' | 'test', readonly (readonly Row[])[]>,
  run: HierarchicalRun,
): Verdict[][] {
  const label = trainHierarchical(train, run);
  // The method has no probabilities.
  return test.map((rows) =>
    label(rows.map(([word]) => word)).map((said, at) => ({ gold: rows[at][1], said, confidence: 1 })),
  );
}

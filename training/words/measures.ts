import { addCount, sum } from '../../models/counting.ts';

/** One token's label as its corpus has it and as it was predicted. */
export interface Verdict {
  readonly gold: string;
  readonly said: string;
  readonly confidence: number;
}

export interface LabelScore {
  readonly label: string;
  readonly support: number;
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
}

export interface WordScores {
  readonly labels: readonly LabelScore[];
  readonly tokens: number;
  /** F by label, weighted by support. */
  readonly weightedF: number;
  readonly meanF: number;
  readonly tokenAccuracy: number;
  readonly sentenceAccuracy: number;
  /** Expected calibration error, over ten bins of equal width. */
  readonly calibrationError: number;
  /** How often each gold label was given each label. */
  readonly confusion: ReadonlyMap<string, ReadonlyMap<string, number>>;
}

export const UNKNOWN_LABEL = '?';

/** Scores the tokens whose gold label is known, after passing both labels through `view`. */
export function scoreWords(
  sentences: readonly (readonly Verdict[])[],
  view: (label: string) => string = String,
): WordScores {
  const known = sentences
    .map((verdicts) =>
      verdicts
        .filter(({ gold }) => gold !== UNKNOWN_LABEL)
        .map(({ gold, said, confidence }) => ({ gold: view(gold), said: view(said), confidence })),
    )
    .filter((verdicts) => verdicts.length > 0);
  const all = known.flat();
  const confusion = new Map<string, Map<string, number>>();
  const saidCounts = new Map<string, number>();
  const gaps = new Map<number, number>();
  for (const { gold, said, confidence } of all) {
    const row = confusion.get(gold) ?? new Map<string, number>();
    addCount(row, said, 1);
    confusion.set(gold, row);
    addCount(saidCounts, said, 1);
    addCount(gaps, Math.min(9, Math.floor(confidence * 10)), confidence - Number(gold === said));
  }
  const labels = Array.from(confusion, ([label, row]) => {
    const [right, support, said] = [row.get(label) ?? 0, sum(row.values()), saidCounts.get(label) ?? 0];
    return {
      label,
      support,
      precision: said > 0 ? right / said : 0,
      recall: right / support,
      f: (2 * right) / (support + said),
    };
  }).sort((a, b) => b.support - a.support);
  const isRight = ({ gold, said }: Verdict): boolean => gold === said;
  return {
    labels,
    tokens: all.length,
    weightedF: sum(labels.map(({ f, support }) => f * support)) / all.length,
    meanF: sum(labels.map(({ f }) => f)) / labels.length,
    tokenAccuracy: all.filter(isRight).length / all.length,
    sentenceAccuracy: known.filter((verdicts) => verdicts.every(isRight)).length / known.length,
    calibrationError: sum(Array.from(gaps.values(), Math.abs)) / all.length,
    confusion,
  };
}

import type { CueLists } from '../../models/questions/cues.ts';
import { extractFeatures } from '../../models/questions/features.ts';
import { createQuestionReader } from '../../models/questions/terms.ts';
import { QUESTIONS_MODEL, type QuestionsWeights } from '../../models/questions/weights.ts';
import { createRandom } from '../random.ts';
import type { TrainingRun } from '../trainer.ts';
import { trainDetector } from './detector.ts';
import { type Example, trainingQuestions, writtenCues } from './examples.ts';
import type { Fitted } from './fit.ts';
import { trainStack } from './stack.ts';
import { openStages } from './stages.ts';

type RunWithoutCorpora = Omit<TrainingRun, 'corpora'>;

/** The nine answer types, and the detector behind `isQuestion`. */
export function trainQuestions(run: TrainingRun): QuestionsWeights {
  const examples = trainingQuestions(run.corpora);
  const cues = writtenCues();
  const read = createQuestionReader(cues, openStages(run.weights));
  run.progress('telling questions from statements', 0);
  const detector = trainDetector(
    examples.map(({ text }) => text),
    { corpora: run.corpora, random: createRandom(run.seed), read },
  );
  return trainClasses(examples, cues, detector, run);
}

/** A user's own classes. The detector is carried over, with the cues that it was trained on, so no corpus is read. */
export function trainOwnClasses(examples: readonly Example[], run: RunWithoutCorpora): QuestionsWeights {
  const { meta, arrays } = run.weights.load<QuestionsWeights>(QUESTIONS_MODEL);
  return trainClasses(examples, meta.cues, { model: meta.detector, rows: arrays.detector }, run);
}

function trainClasses(
  examples: readonly Example[],
  cues: CueLists,
  detector: Fitted,
  { weights, seed, progress }: RunWithoutCorpora,
): QuestionsWeights {
  const read = createQuestionReader(cues, openStages(weights));
  const features = examples.map(({ text }) => extractFeatures(read(text)));
  const { experts, ...stack } = trainStack(examples, features, { random: createRandom(seed), progress });
  return {
    meta: { ...stack, cues, experts: experts.map(({ model }) => model), detector: detector.model },
    arrays: { detector: detector.rows, ...Object.fromEntries(experts.map(({ rows }, at) => [`expert${at}`, rows])) },
  };
}

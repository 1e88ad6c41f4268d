import type { JobName } from '../../models/jobs.ts';
import type { Section } from '../bench.ts';
import { librarySpeeds } from '../doors/library.ts';
import { countWords } from '../measure.ts';
import type { Target } from '../report.ts';
import type { Sample } from '../texts.ts';

/** The least share of fastText's words a second. */
const BARS: Partial<Record<JobName, number>> = { annotate: 2, transliterate: 1 / 12, classify: 1 / 15 };

// The slower jobs are warm long before they have seen every post.
const SLOW_WARM_UP = 8000;

export const peers: Section = async ({ texts, peers: tools, portion }) => {
  const posts = portion(texts.posts.timed);
  const questions = portion(texts.questions.timed);
  const someOthers = portion(texts.posts.warm.slice(0, SLOW_WARM_UP));
  const samples: [JobName, Sample][] = [
    ['annotate', { warm: portion(texts.posts.warm), timed: posts }],
    ['transliterate', { warm: someOthers, timed: posts }],
    ['translate', { warm: someOthers, timed: posts }],
    ['classify', { warm: portion(texts.questions.warm), timed: questions }],
  ];
  const taggers = await tools?.taggers(posts);
  const row = (name: string, input: readonly string[], speed: number): (string | number | undefined)[] => [
    name,
    input === posts ? 'posts' : 'questions',
    countWords(input),
    speed,
    taggers && speed / taggers.fasttext,
  ];
  const rows = taggers ? [row('fastText', posts, taggers.fasttext), row('CRFsuite', posts, taggers.crfsuite)] : [];
  const targets: Target[] = [];
  for (const [job, sample] of samples) {
    const [speed] = await librarySpeeds(job, [sample]);
    rows.push(row(`\`${job}\``, sample.timed, speed));
    const atLeast = BARS[job];
    if (taggers && atLeast) {
      targets.push({ name: `\`${job}\` ÷ fastText, words/s`, measured: speed / taggers.fasttext, unit: '×', atLeast });
    }
  }
  if (tools) rows.push(row('scikit-learn SVM', questions, await tools.svm(questions)));
  const columns = ['Tool', 'Input', 'Words', 'Words/s', '÷ fastText'];
  return { table: { title: 'The library on one core, beside its peers', columns, rows }, targets };
};

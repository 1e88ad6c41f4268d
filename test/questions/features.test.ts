import { expect, test } from 'vitest';
import { openCues } from '../../models/questions/cues.ts';
import { findHead, findQuestionWord } from '../../models/questions/focus.ts';
import { openLinearModel } from '../../models/questions/linear-model.ts';
import { createQuestionReader } from '../../models/questions/terms.ts';
import { RowTable } from '../../models/words/row-table.ts';
import { writtenCues, writtenQuestions } from '../../training/questions/examples.ts';
import { paperFeatures } from '../../training/questions/paper.ts';
import { dealFolds } from '../../training/questions/stack.ts';
import { createRandom } from '../../training/random.ts';

/** Stages that take every word for `language`, or for a name if it has a capital, and know only `glosses`. */
function stagesFor(language: string, glosses: Record<string, string> = {}) {
  const annotate = (text: string) => {
    const tokens = [...text.matchAll(/\S+/g)].map(({ 0: word, index: start }) => {
      const label = /^[A-Z]/.test(word) ? 'NE_L' : language;
      return { text: word, start, end: start + word.length, label, confidence: 1 };
    });
    return { text, language, languages: {}, mixingIndex: 0, tokens, entities: [] };
  };
  const gloss = ({ tokens }: { tokens: readonly { text: string }[] }) =>
    tokens.map(({ text }) => glosses[text] ?? null);
  return { annotate, glosser: { gloss } };
}

test.each([
  ['ki', 'bn', 'what'],
  ['ki', 'hi', ''],
  ['entha', 'ta', 'which'],
  ['entha', 'te', 'howmuch'],
  ['khoro6', 'bn', 'money'],
  ['stadiumer', 'bn', 'place'],
  ['eppudostundi', 'te', 'when'],
  ['kokhon', 'hi', 'when'],
  ['kokhono', 'bn', 'any'],
  ['companies', 'en', 'group'],
])('the cue of %s in %s is %j', (word, language, cue) => {
  expect(openCues(writtenCues()).ofWord(word, language, language === 'en')).toBe(cue);
});

test.each([
  ['bn', 'Gill ke kon notun team nilo', 'kon', 'team'],
  ['bn', 'oi nodi tar naam ki', 'ki', 'nodi'],
  ['bn', 'ticket er dam koto', 'koto', 'dam'],
  ['en', 'what is the name of the longest river in the state', 'what', 'river'],
])('in %s, %j asks with %s about %s', (language, text, asker, head) => {
  const question = createQuestionReader(writtenCues(), stagesFor(language))(text);
  const at = findQuestionWord(question);
  expect([question.terms[at].spelling.folded, findHead(question, at)?.spelling.folded]).toEqual([asker, head]);
});

test('a view with many features is summed without overflow', () => {
  const rows = RowTable.from(new Map([[7, [127, -127]]]), 2).words;
  const score = openLinearModel({ views: ['words'], biases: [1, 0], step: 1 }, rows);
  const [first, second] = score({ words: Array(900).fill(7), letters: [], meaning: [], focus: [] });
  expect(first).toBeCloseTo(1 + 127 * 30);
  expect(second).toBeCloseTo(-127 * 30);
});

test("the paper's features are English 2- to 4-grams without the names", () => {
  const stages = stagesFor('bn', { te: 'in', koto: 'how many', dorja: 'Door' });
  expect(paperFeatures('Nizamat te koto dorja ?', stages)).toEqual([
    'in how',
    'how many',
    'many door',
    'in how many',
    'how many door',
    'in how many door',
  ]);
});

test('copies of a text share a fold, and a class is spread over the folds', () => {
  const texts = ['one', 'two', 'three', 'four', 'five', 'One?'];
  const folds = dealFolds(
    texts.map((text) => ({ text, label: 'a', source: '' })),
    createRandom(1),
  );
  expect(new Set(folds).size).toBe(5);
  expect(folds[5]).toBe(folds[0]);
});

test('the written questions have nine labels and no repeats', () => {
  const questions = writtenQuestions();
  expect(new Set(questions.map(({ label }) => label)).size).toBe(9);
  const texts = questions.map(({ text }) => text);
  expect(texts.filter((text, at) => texts.indexOf(text) !== at)).toEqual([]);
});

import { addCount } from '../../models/counting.ts';
import { KhichdiError } from '../../models/errors.ts';
import { scriptName } from '../../models/text/scripts.ts';
import { Annotator } from '../../models/words/annotator.ts';
import { COST_UNITS_PER_NAT, ENGLISH_COLUMN, FIRST_HOST_COLUMN, MAX_HOSTS } from '../../models/words/columns.ts';
import { lastSymbols } from '../../models/words/letter-model.ts';
import { LexiconBuilder } from '../../models/words/lexicon.ts';
import { RowTable } from '../../models/words/row-table.ts';
import { Spelling } from '../../models/words/spelling.ts';
import type { WordsWeights } from '../../models/words/weights.ts';
import { WordModel } from '../../models/words/word-model.ts';
import { countGrams, GramIndex, gramLength, keepCommonest } from './letter-counts.ts';
import { guessLabels, predictLabels } from './self-training.ts';
import type { Sentence } from './sentence.ts';
import { plainSentence } from './sources.ts';
import { totalOf, WordCounts } from './word-counts.ts';
import { listWords } from './word-models.ts';

const MIN_SENTENCES = 20;
const MAX_NEW_GRAMS = 20_000;
/** Words commoner than this in English are at first taken as English. */
const COMMON_ENGLISH_COST = 12 * COST_UNITS_PER_NAT;
/** A script is the language's own if this share of its words are in it. */
const OWN_SCRIPT_SHARE = 0.05;
const ROUNDS = 2;

/** Adds a host language from plain sentences. The tagger is blind to which host it has, so it needs no training. */
export function addLanguage(base: WordsWeights, code: string, texts: readonly string[]): WordsWeights {
  check(base, code, texts);
  const model = new WordModel(base);
  const plain = texts.map((text) => plainSentence(code, code, text));
  const couldBeEnglish = (word: string): boolean => model.read(word).costs[ENGLISH_COLUMN] < COMMON_ENGLISH_COST;
  let weights = withHost(
    base,
    code,
    plain.map((sentence) => guessLabels(sentence, couldBeEnglish)),
  );
  for (let round = 0; round < ROUNDS; round++) {
    const { annotate } = new Annotator(weights);
    weights = withHost(
      base,
      code,
      plain.map((sentence) => predictLabels(sentence, annotate)),
    );
  }
  return weights;
}

function check({ meta }: WordsWeights, code: string, texts: readonly string[]): void {
  const known = ['en', ...meta.hosts.map((host) => host.code)];
  if (!/^[a-z]{2,3}$/.test(code) || known.includes(code) || meta.hosts.length === MAX_HOSTS) {
    throw new KhichdiError('INVALID_LANGUAGE', {
      problem: `"${code}" cannot be added to weights that have ${known.filter((other) => other !== 'O').join(', ')}.`,
      remedy: `Give a new ISO 639 code of two or three small letters, such as pa; weights hold up to ${MAX_HOSTS} languages.`,
      field: 'add-language',
      value: code,
    });
  }
  if (texts.length < MIN_SENTENCES) {
    throw new KhichdiError('TOO_FEW_SENTENCES', {
      problem: `${texts.length} sentences are too few to learn a language from.`,
      remedy: `Give at least ${MIN_SENTENCES}, one a line; a few thousand do well.`,
      field: 'sentences',
      value: texts.length,
    });
  }
}

function withHost({ meta, arrays }: WordsWeights, code: string, sentences: readonly Sentence[]): WordsWeights {
  const words = new WordCounts();
  for (const { text, teaches } of sentences.flatMap((sentence) => sentence.words))
    if (teaches === code) words.add(text, 1);
  const column = FIRST_HOST_COLUMN + meta.hosts.length;
  const grams = withColumn(new RowTable(arrays.grams, column), words);
  const lexicon = new LexiconBuilder(arrays);
  listWords(lexicon, grams, column, words);
  return {
    meta: { ...meta, hosts: [...meta.hosts, { code, scripts: scriptsOf(words), prior: 1, endings: [] }] },
    arrays: { ...arrays, ...lexicon.build(), grams: grams.words },
  };
}

function withColumn(old: RowTable, words: WordCounts): RowTable {
  const counts = countGrams(words);
  const known = old.rows();
  const kept = new Set(known.keys());
  keepCommonest(kept, [counts], kept.size + MAX_NEW_GRAMS);
  const index = new GramIndex(kept);
  const costs = index.costs(counts);
  const rows = new Map<number, number[]>();
  for (const [gram, place] of index.places) {
    if (gram === 0) continue;
    // The other languages give a new n-gram the costs that they gave it before: those of its longest known tail.
    let row = known.get(gram);
    for (let length = gramLength(gram) - 1; row === undefined; length--) row = known.get(lastSymbols(gram, length));
    rows.set(gram, [...row, costs[place]]);
  }
  return RowTable.from(rows, old.width + 1);
}

function scriptsOf({ roman, native }: WordCounts): string[] {
  const spelling = new Spelling();
  const byScript = new Map<string, number>();
  for (const [word, count] of native) addCount(byScript, scriptName(spelling.read(word).script), count);
  const total = totalOf(roman) + totalOf(native);
  return [...byScript].filter(([, count]) => count >= OWN_SCRIPT_SHARE * total).map(([script]) => script);
}

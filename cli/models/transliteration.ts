import { Option } from 'commander';
import { createAnalyzer } from '../../models/analyzer.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { openCorpora } from '../../training/corpora.ts';
import { evaluateTransliteration, type Score } from '../../training/transliteration/evaluate.ts';
import { trainTransliteration } from '../../training/transliteration/train.ts';
import { type EvalOptions, evalCommand, type TrainOptions, trainAndSave, trainCommand } from '../training-options.ts';

interface LanguageOption {
  readonly language?: IndianLanguage;
}

const languageOption = (): Option => new Option('--language <code>', 'this language alone').choices(INDIAN_LANGUAGES);
const languagesOf = ({ language }: LanguageOption): readonly IndianLanguage[] =>
  language ? [language] : INDIAN_LANGUAGES;

export const train = trainCommand('transliteration', 'train the models that write Roman words in their own script')
  .addOption(languageOption())
  .action((options: TrainOptions & LanguageOption) =>
    trainAndSave(options, (run) => trainTransliteration(run, languagesOf(options))),
  );

function printRow(name: string, count: string, accuracy: string, withAlternatives: string): void {
  console.log(name.padEnd(16) + count.padStart(7) + accuracy.padStart(10) + withAlternatives.padStart(19));
}

function printScores(name: string, scores: readonly Score[]): void {
  const sum = (field: 'count' | 'accuracy' | 'withAlternatives'): number =>
    scores.reduce((total, score) => total + score[field], 0);
  const mean = (field: 'accuracy' | 'withAlternatives'): string => (sum(field) / scores.length).toFixed(4);
  printRow(name, String(sum('count')), mean('accuracy'), mean('withAlternatives'));
}

export const evaluate = evalCommand('transliteration', 'score transliteration on word lists and running text')
  .addOption(languageOption())
  .action((options: EvalOptions & LanguageOption) => {
    const analyzer = createAnalyzer({ weights: options.weights });
    const corpora = openCorpora(options.corpora);
    const scores = languagesOf(options).flatMap((language) => evaluateTransliteration(analyzer, corpora, language));
    printRow('set', 'words', 'accuracy', 'with alternatives');
    for (const set of new Set(scores.map((score) => score.set))) {
      const ofSet = scores.filter((score) => score.set === set);
      for (const score of ofSet) printScores(`${set}-${score.language}`, [score]);
      if (ofSet.length > 1) printScores(`${set}, mean`, ofSet);
    }
  });

import { Option } from 'commander';
import { createAnalyzer } from '../../models/analyzer.ts';
import { sum } from '../../models/counting.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { openCorpora } from '../../training/corpora.ts';
import { textTable } from '../../training/text-table.ts';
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

function scoreRow(name: string, scores: readonly Score[]): (string | number)[] {
  const total = (field: 'count' | 'accuracy' | 'withAlternatives'): number => sum(scores.map((score) => score[field]));
  const mean = (field: 'accuracy' | 'withAlternatives'): string => (total(field) / scores.length).toFixed(4);
  return [name, total('count'), mean('accuracy'), mean('withAlternatives')];
}

export const evaluate = evalCommand('transliteration', 'score transliteration on word lists and running text')
  .addOption(languageOption())
  .action((options: EvalOptions & LanguageOption) => {
    const analyzer = createAnalyzer({ weights: options.weights });
    const corpora = openCorpora(options.corpora);
    const scores = languagesOf(options).flatMap((language) => evaluateTransliteration(analyzer, corpora, language));
    const rows = [...new Set(scores.map(({ set }) => set))].flatMap((set) => {
      const ofSet = scores.filter((score) => score.set === set);
      const byLanguage = ofSet.map((score) => scoreRow(`${set}-${score.language}`, [score]));
      return ofSet.length > 1 ? [...byLanguage, scoreRow(`${set}, mean`, ofSet)] : byLanguage;
    });
    console.log(textTable([['set', 'words', 'accuracy', 'with alternatives'], ...rows]));
  });

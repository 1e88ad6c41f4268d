import { Option } from 'commander';
import { jobCommand, languageOption } from './job-command.ts';

export const command = jobCommand('transliterate', 'Writes romanized words in their own script.', [
  languageOption(),
  new Option('--all', 'convert English words and all names too'),
]);

import { Option } from 'commander';
import { VIAS } from '../lookup/vias.ts';
import { jobCommand, languageOption } from './job-command.ts';

export const command = jobCommand('translate', 'Gives the meaning in English: by default, word by word and offline.', [
  languageOption(),
  new Option('--via <service>', 'send the text to this service, for fluent English').choices(VIAS),
]);

import { Option } from 'commander';
import { jobCommand } from './job-command.ts';

const addCodes = (list: string, earlier: string[] = []): string[] => [...earlier, ...list.trim().split(/[\s,]+/)];

export const command = jobCommand('annotate', "Labels each word's language, and finds the names.", [
  new Option('--languages <codes>', 'the only candidates beside English, such as hi,mr').argParser(addCodes),
  new Option('--pretokenized', 'split on white space only'),
  new Option('--link', 'send the names to Wikipedia, and add their articles'),
]);

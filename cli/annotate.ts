import { Command } from 'commander';
import { createAnalyzer } from '../models/analyzer.ts';

export const command = new Command('annotate').argument('<text...>').action((words: string[]) => {
  console.log(JSON.stringify(createAnalyzer().annotate(words.join(' '))));
});

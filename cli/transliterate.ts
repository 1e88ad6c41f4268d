import { Command } from 'commander';
import { createAnalyzer } from '../models/analyzer.ts';

export const command = new Command('transliterate').argument('<text...>').action((words: string[]) => {
  console.log(JSON.stringify(createAnalyzer().transliterate(words.join(' '))));
});

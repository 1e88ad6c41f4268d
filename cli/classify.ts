import { Command } from 'commander';
import { createAnalyzer } from '../models/analyzer.ts';

export const command = new Command('classify').argument('<text...>').action((words: string[]) => {
  console.log(JSON.stringify(createAnalyzer().classify(words.join(' '))));
});

import type { Command } from 'commander';
import type { AnalyzerOptions } from '../models/analyzer.ts';

export interface AnalyzerFlags {
  readonly weights?: string;
  readonly names?: string;
}

/** Adds the options of every subcommand that makes an analyzer. */
export function withAnalyzerFlags(command: Command): Command {
  return command
    .option('--weights <folder>', 'models that `khichdi train` wrote, in place of the shipped ones')
    .option('--names <file>', 'names of your own, each with its type, one a line');
}

export async function readAnalyzerFlags({ weights, names }: AnalyzerFlags): Promise<AnalyzerOptions> {
  if (names === undefined) return { weights };
  const { readOwnNames } = await import('../files/own-names.ts');
  return { weights, names: await readOwnNames(names) };
}

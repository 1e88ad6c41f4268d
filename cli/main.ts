#!/usr/bin/env node
import { Command } from 'commander';

const SUBCOMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  serve: () => import('./serve.ts'),
  bot: () => import('./bot.ts'),
  train: () => import('./train.ts'),
  eval: () => import('./eval.ts'),
};

const { command } = await SUBCOMMANDS[process.argv[2]]();
await new Command('khichdi').addCommand(command).parseAsync();

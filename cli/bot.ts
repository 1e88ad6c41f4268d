import { Command } from 'commander';

export const command = new Command('bot').description('not built yet');

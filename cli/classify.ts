import { jobCommand } from './job-command.ts';

export const command = jobCommand('classify', 'Tells what kind of answer a question wants.', []);

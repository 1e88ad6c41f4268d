import { evalCommand, trainCommand } from '../training-options.ts';

export const train = trainCommand('words', 'not built yet');
export const evaluate = evalCommand('words', 'not built yet');

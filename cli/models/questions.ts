import { evalCommand, trainCommand } from '../training-options.ts';

export const train = trainCommand('questions', 'not built yet');
export const evaluate = evalCommand('questions', 'not built yet');

import { evalCommand, trainCommand } from '../training-options.ts';

export const train = trainCommand('translation', 'not built yet');
export const evaluate = evalCommand('translation', 'not built yet');

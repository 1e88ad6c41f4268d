import { evalCommand, trainCommand } from '../training-options.ts';

export const train = trainCommand('pages', 'not built yet');
export const evaluate = evalCommand('pages', 'not built yet');

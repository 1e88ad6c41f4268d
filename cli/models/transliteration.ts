import { evalCommand, trainCommand } from '../training-options.ts';

export const train = trainCommand('transliteration', 'not built yet');
export const evaluate = evalCommand('transliteration', 'not built yet');

/** The probability that log odds stand for. */
export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** To three decimals, as results give it: long fractions are slow to print, and say no more. */
export const rounded = (probability: number): number => Math.round(probability * 1000) / 1000;

import { GaussianNB } from 'ml-naivebayes';
import { type Dataset, densifier, type Scorer } from './dataset.ts';

/**
 * Gaussian naive Bayes over the chosen `columns`, with `smoothing` added to each variance. Scores are log joint
 * densities, up to a constant. Every class needs a row.
 */
export function trainGaussianBayes(data: Dataset, columns: readonly number[], smoothing: number): Scorer {
  const densify = densifier(columns);
  const model = new GaussianNB();
  model.train(data.rows.map(densify), [...data.labels]);
  // The package's own prediction reads only two columns, so its fitted means and variances are scored here.
  const classes = model.calculateProbabilities.map(([logPrior, ...spreads], label) => {
    // The variance of a class with one row is NaN.
    const variances = spreads.map(([, minusTwiceVariance]) => (-minusTwiceVariance / 2 || 0) + smoothing);
    const peak = variances.reduce((sum, variance) => sum - Math.log(variance) / 2, logPrior);
    return { means: model.means[label], variances, peak };
  });
  return (row) => {
    const dense = densify(row);
    return classes.map(({ means, variances, peak }) =>
      dense.reduce((sum, value, at) => sum - (value - means[at]) ** 2 / (2 * variances[at]), peak),
    );
  };
}

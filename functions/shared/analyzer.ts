import { fileURLToPath } from 'node:url';
import { type Analyzer, createAnalyzer } from '../../models/analyzer.ts';
import { lazy } from '../../models/lazy.ts';
import { existsSync, readFileSync } from './builtins.ts';

/** Where a bundle keeps the operator's own models and names, from its root. */
export const OWN_WEIGHTS = 'own/weights';
export const OWN_NAMES = 'own/names.json';

// A bundle's code lies one folder below its root.
function inBundle(path: string): string | undefined {
  const full = fileURLToPath(new URL(`../${path}`, import.meta.url));
  return existsSync(full) ? full : undefined;
}

export const bundledWeights = (): string | undefined => inBundle(OWN_WEIGHTS);

/** This function's one analyzer, with the operator's weights and names where the bundle has them. */
export const bundledAnalyzer: () => Analyzer = lazy(() => {
  const names = inBundle(OWN_NAMES);
  return createAnalyzer({
    weights: bundledWeights(),
    names: names === undefined ? [] : JSON.parse(readFileSync(names, 'utf8')),
  });
});

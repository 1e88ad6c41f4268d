import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OwnName } from '../models/entities/own-names.ts';
import { WEIGHTS_EXTENSION } from '../models/weights-source.ts';
import { buildPage } from './build-page.ts';
import { bundleForQuickStart, bundleWhole, inProject } from './bundle-code.ts';
import { OWN_NAMES, OWN_WEIGHTS } from './shared/analyzer.ts';

export type FunctionName = 'api' | 'telegram' | 'bulk';

export interface BundleOptions {
  /** An empty folder, which becomes the root of the functions' code. */
  readonly folder: string;
  readonly functions: readonly FunctionName[];
  /** The operator's own models: a folder that `khichdi train` wrote. */
  readonly weights?: string;
  readonly names?: readonly OwnName[];
}

/** What Lambda calls the handler of a function in a bundle. */
export const handlerName = (name: FunctionName): string => `dist/${name}.handler`;

/** Writes all that the functions need. It is laid out as the package is, so the same relative paths serve both. */
export function bundleFunctions({ folder, functions, weights, names }: BundleOptions): void {
  for (const name of functions) {
    const bundle = name === 'api' ? bundleForQuickStart : bundleWhole;
    bundle(`functions/${name}.ts`, join(folder, 'dist'));
  }
  if (functions.includes('api')) buildPage(join(folder, 'dist'));
  copyWeights(inProject('models/weights'), join(folder, 'models/weights'));
  if (weights !== undefined) copyWeights(weights, join(folder, OWN_WEIGHTS));
  if (names !== undefined) {
    mkdirSync(join(folder, OWN_NAMES, '..'), { recursive: true });
    writeFileSync(join(folder, OWN_NAMES), JSON.stringify(names));
  }
}

function copyWeights(from: string, to: string): void {
  const filter = (path: string): boolean => path === from || path.endsWith(WEIGHTS_EXTENSION);
  cpSync(from, to, { recursive: true, dereference: true, filter });
}

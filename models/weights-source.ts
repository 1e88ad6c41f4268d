import { KhichdiError } from './errors.ts';
import { decodeWeights, HEADER_AT, statedChecksum, type Weights } from './weights-file.ts';

// Importing these would also load all their lazy parts, which takes longer than reading the weights.
const { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } =
  process.getBuiltinModule('node:fs');
const nodePath = process.getBuiltinModule('node:path');
const { fileURLToPath } = process.getBuiltinModule('node:url');

export const WEIGHTS_EXTENSION = '.bin';

export interface WeightsSource {
  /** Reads and checks the model `name`, such as `words` or `transliteration-hi`. Callers keep the result. */
  load<W extends Weights>(name: string): W;
  /** The checksum of each model, by name. */
  versions(): Record<string, string>;
}

function modelsIn(folder: string): [name: string, path: string][] {
  return (existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [])
    .filter((file) => file.endsWith(WEIGHTS_EXTENSION))
    .map((file) => [file.slice(0, -WEIGHTS_EXTENSION.length), nodePath.join(folder, file)]);
}

function versionOf(path: string): string {
  const head = Buffer.alloc(HEADER_AT);
  const file = openSync(path, 'r');
  readSync(file, head);
  closeSync(file);
  return statedChecksum(head);
}

/** The shipped models, each replaced by the file of the same name in `folder` where there is one. */
export function openWeights(folder?: string): WeightsSource {
  const own = folder === undefined ? [] : modelsIn(folder);
  if (folder !== undefined && own.length === 0) {
    throw new KhichdiError('WEIGHTS_NOT_FOUND', {
      problem: `${folder} is not a folder with a ${WEIGHTS_EXTENSION} file in it.`,
      remedy: 'Give the folder that `khichdi train --output` wrote.',
      field: 'weights',
      value: folder,
    });
  }
  const paths = new Map([...modelsIn(fileURLToPath(new URL('../models/weights', import.meta.url))), ...own]);

  return {
    load(name) {
      const path = paths.get(name);
      if (path !== undefined) return decodeWeights(name, readFileSync(path), path);
      throw new KhichdiError('WEIGHTS_NOT_FOUND', {
        problem: `There are no weights for the model "${name}".`,
        remedy: 'Install khichdi again, or train that model with `khichdi train`.',
        field: 'weights',
        value: name,
      });
    },
    versions: () => Object.fromEntries([...paths].map(([name, path]) => [name, versionOf(path)])),
  };
}

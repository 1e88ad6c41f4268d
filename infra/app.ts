import { App } from 'aws-cdk-lib';
import { KhichdiError } from '../models/errors.ts';
import { variableName } from '../store/settings.ts';
import { SETTING_NAMES } from './settings.ts';
import { addKhichdi } from './stack.ts';

const app = new App();

// The command line reads these variables, so it is natural to expect a deploy to.
for (const name of SETTING_NAMES) {
  if (process.env[variableName(name)] && app.node.tryGetContext(name) === undefined) {
    console.warn(`${variableName(name)} is not deployed. To deploy it, set "${name}" in the context of cdk.json.`);
  }
}

try {
  await addKhichdi(app);
} catch (error) {
  if (!(error instanceof KhichdiError)) throw error;
  console.error(`${error.message} [${error.code}]`);
  process.exitCode = 1;
}

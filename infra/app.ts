import { App } from 'aws-cdk-lib';
import { KhichdiError } from '../models/errors.ts';
import { addKhichdi } from './stack.ts';

try {
  await addKhichdi(new App());
} catch (error) {
  if (!(error instanceof KhichdiError)) throw error;
  console.error(`${error.message} [${error.code}]`);
  process.exitCode = 1;
}

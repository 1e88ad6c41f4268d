import type { SecretsProvider } from '@aws-lambda-powertools/parameters/secrets';
import { KhichdiError } from '../../models/errors.ts';
import { lazy } from '../../models/lazy.ts';

/** A rotated secret takes effect within this time. */
const KEEP_SECONDS = 300;

const provider = lazy(async (): Promise<SecretsProvider> => {
  const secrets = await import('@aws-lambda-powertools/parameters/secrets');
  const requestHandler = { connectionTimeout: 1000, requestTimeout: 1500, throwOnRequestTimeout: true };
  return new secrets.SecretsProvider({ clientConfig: { maxAttempts: 2, requestHandler } });
});

/**
 * The text of the Secrets Manager secret whose name or ARN is in the environment variable `setting`, trimmed.
 * It is never empty: an unset variable, a blank secret and a failed call all throw, and no failure is remembered.
 */
export async function readSecret(setting: string): Promise<string> {
  const id = process.env[setting];
  if (!id) throw unavailable(setting, 'the setting is empty');
  let secret: unknown;
  try {
    secret = await (await provider()).get(id, { maxAge: KEEP_SECONDS });
  } catch (error) {
    throw unavailable(setting, 'Secrets Manager did not give it', error);
  }
  if (typeof secret === 'string' && secret.trim() !== '') return secret.trim();
  (await provider()).clearCache();
  throw unavailable(setting, 'it holds no text');
}

function unavailable(setting: string, reason: string, cause?: unknown): KhichdiError {
  return new KhichdiError('SECRET_UNAVAILABLE', {
    problem: `The secret named by ${setting} cannot be read: ${reason}.`,
    remedy: "Check that the secret exists and has a value, and that the function's role may read it.",
    field: setting,
    cause,
  });
}

import { KhichdiError } from '../../models/errors.ts';
import { getSecretString } from './secrets-manager.ts';

/** A rotated secret takes effect within this time. */
const KEEP_MS = 300_000;

const kept = new Map<string, { readonly secret: string; readonly until: number }>();

/**
 * The text of the Secrets Manager secret whose name or ARN is in the environment variable `setting`, trimmed.
 * It is never empty: an unset variable, a blank secret and a failed call all throw, and no failure is remembered.
 */
export async function readSecret(setting: string): Promise<string> {
  const id = process.env[setting];
  if (!id) throw unavailable(setting, 'the setting is empty');
  const known = kept.get(id);
  if (known !== undefined && known.until > Date.now()) return known.secret;

  const value = await getSecretString(id)
    .catch(() => getSecretString(id))
    .catch((error: unknown) => Promise.reject(unavailable(setting, 'Secrets Manager did not give it', error)));
  const secret = typeof value === 'string' ? value.trim() : '';
  if (secret === '') throw unavailable(setting, 'it holds no text');
  kept.set(id, { secret, until: Date.now() + KEEP_MS });
  return secret;
}

function unavailable(setting: string, reason: string, cause?: unknown): KhichdiError {
  return new KhichdiError('SECRET_UNAVAILABLE', {
    problem: `The secret named by ${setting} cannot be read: ${reason}.`,
    remedy: "Check that the secret exists and has a value, and that the function's role may read it.",
    field: setting,
    cause,
  });
}

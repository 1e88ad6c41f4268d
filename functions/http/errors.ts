import { KhichdiError } from '../../models/errors.ts';

/** The status of each error that a caller may see. Any other error is the server's fault, and is only logged. */
export const ERROR_STATUSES: Readonly<Record<string, number>> = {
  INVALID_URL: 400,
  INVALID_BODY: 400,
  INVALID_FIELD: 400,
  UNKNOWN_FIELD: 400,
  TEXT_MISSING: 400,
  TEXT_NOT_STRING: 400,
  UNKNOWN_LANGUAGE: 400,
  SERVICE_NOT_SET_UP: 400,
  KEY_MISSING: 401,
  KEY_WRONG: 401,
  FOREIGN_HOST: 403,
  FOREIGN_ORIGIN: 403,
  NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  BODY_TOO_LARGE: 413,
  TEXT_TOO_LONG: 413,
  BATCH_TOO_LARGE: 413,
  TOO_MANY_LOOKUPS: 413,
  REPLY_TOO_LARGE: 413,
  UNSUPPORTED_MEDIA_TYPE: 415,
  INTERNAL_ERROR: 500,
  SECRET_UNAVAILABLE: 503,
};

/** The one shape of every error, whether it is the whole reply or stands for one text of a batch. */
export interface ErrorReply {
  readonly error: { readonly code: string; readonly message: string; readonly field: string | null };
}

export function isShownError(error: unknown): error is KhichdiError {
  return error instanceof KhichdiError && Object.hasOwn(ERROR_STATUSES, error.code);
}

export function errorReply(error: unknown): ErrorReply {
  if (isShownError(error)) return { error: { code: error.code, message: error.message, field: error.field ?? null } };
  const message = "The server failed. Its log has the cause, under this reply's X-Request-Id.";
  return { error: { code: 'INTERNAL_ERROR', message, field: null } };
}

/** A caller's value as an error quotes it: cut short, as it may be most of the body. */
export function quoted(value: unknown): string {
  const json = JSON.stringify(value) ?? 'nothing';
  return json.length > 40 ? `${json.slice(0, 40)}…` : json;
}

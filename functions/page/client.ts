import type { Annotation } from '../../models/annotation.ts';
import type { JobName } from '../../models/jobs.ts';
import type { Classification } from '../../models/questions/classifier.ts';
import type { Translation } from '../../models/translation/glosser.ts';
import type { Transliteration } from '../../models/transliteration/transliterator.ts';
import type { Health } from '../http/app.ts';
import type { ErrorReply } from '../http/errors.ts';

export interface Results {
  annotate: Annotation;
  transliterate: Transliteration;
  translate: Translation;
  classify: Classification;
}

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

// Kept in no storage, so it is gone with the page.
let key = '';

export function useKey(given: string): void {
  key = given.trim();
}

async function request<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const response = await fetch(path, init).catch(() => {
    throw new ApiError(0, 'The server cannot be reached. Check that it is running, then type again.');
  });
  if (response.ok) return response.json();
  // A gateway's own refusals have another shape.
  const reply: Partial<ErrorReply> = await response.json().catch(() => ({}));
  const fallback = response.status === 429 ? 'Too many requests. Wait a moment.' : `Error ${response.status}.`;
  throw new ApiError(response.status, reply.error?.message ?? fallback);
}

export const health = (): Promise<Health> => request('health');

export function call<Job extends JobName>(job: Job, fields: object, signal: AbortSignal): Promise<Results[Job]> {
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return request(`v1/${job}`, { method: 'POST', headers, body: JSON.stringify(fields), signal });
}

const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** The same call for a POSIX shell. It names the key's variable, so that a shared screen shows no key. */
export function curlCommand(job: JobName, fields: object, keyRequired: boolean): string {
  return [
    `curl ${shellQuoted(new URL(`v1/${job}`, location.href).href)} -H 'Content-Type: application/json'`,
    ...(keyRequired ? ['-H "Authorization: Bearer $KHICHDI_API_KEY"'] : []),
    `-d ${shellQuoted(JSON.stringify(fields))}`,
  ].join(' \\\n  ');
}

export interface KhichdiErrorDetails {
  /** What is wrong, as a sentence that states the bad value. It never quotes a user's message or a secret. */
  readonly problem: string;
  /** What to do about it, as a sentence. */
  readonly remedy: string;
  /** The argument, option or setting at fault. */
  readonly field?: string;
  readonly value?: unknown;
  readonly cause?: unknown;
}

/** Misuse or bad input. `code` is stable, and listed in docs/, on the page of the part that throws it. */
export class KhichdiError extends Error {
  override readonly name = 'KhichdiError';
  readonly code: string;
  readonly remedy: string;
  readonly field?: string;
  readonly value?: unknown;

  constructor(code: string, { problem, remedy, field, value, cause }: KhichdiErrorDetails) {
    super(`${problem} ${remedy}`, cause === undefined ? undefined : { cause });
    this.code = code;
    this.remedy = remedy;
    this.field = field;
    this.value = value;
  }
}

import type { Facts } from '../shared/telemetry.ts';

/**
 * Writes the lines that the Lambda's logger would, but many to a write. A server shares its process between requests,
 * and that logger takes longer over a line than the app does over a short message.
 */
export function createRequestLog(write: (lines: string) => void): (facts: Facts) => void {
  let pending: Facts[] = [];
  const flush = (): void => {
    const start = `{"level":"INFO","message":"request","timestamp":"${new Date().toISOString()}","service":"api",`;
    write(pending.map((facts) => `${start}${JSON.stringify(facts).slice(1)}\n`).join(''));
    pending = [];
  };
  return (facts) => {
    if (pending.push(facts) === 1) setImmediate(flush);
  };
}

import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics } from '@aws-lambda-powertools/metrics';

export const METRICS_NAMESPACE = 'Khichdi';

/** Facts about a piece of work. Never a user's text, a name from it, or a key. */
export type Facts = Readonly<Record<string, string | number | boolean | undefined>>;

export interface Telemetry {
  /** Writes one JSON line. With an `error` it has level ERROR, and says of the error only what is safe to keep. */
  log(this: void, message: string, facts: Facts, error?: unknown): void;
  /** Publishes CloudWatch metrics, leaving out the zeros. A name that ends in `Ms` is a time; others are counts. */
  measure(this: void, values: Readonly<Record<string, number>>): void;
}

interface ErrorOutline {
  readonly name: string;
  readonly code?: string;
  readonly message?: string;
  readonly frames?: readonly string[];
  readonly cause?: ErrorOutline;
}

/** Our own errors about the operator's set-up, whose messages hold nothing of a user's and say what to mend. */
const SET_UP_CODES = /^(WEIGHTS_|BAD_SETTING$|SECRET_UNAVAILABLE$)/;

/** An error without its message or fields, which may quote a user's text or a URL with a key in it. */
function outline(error: unknown, causes = 3): ErrorOutline {
  if (!(error instanceof Error)) return { name: typeof error };
  const { name, message, stack = '', cause, code } = error as NodeJS.ErrnoException;
  const messageAt = stack.indexOf(message);
  return {
    name,
    code: typeof code === 'string' ? code : undefined,
    message: SET_UP_CODES.test(String(code)) ? message : undefined,
    frames: messageAt < 0 ? [] : (stack.slice(messageAt + message.length).match(/(?<=^ {4}at ).*/gm) ?? []),
    cause: cause === undefined || causes === 0 ? undefined : outline(cause, causes - 1),
  };
}

/** Logs and metrics on standard output. `service` (`api`, `telegram`, `bulk`) is the metrics' only dimension. */
export function createTelemetry(service: string): Telemetry {
  const logger = new Logger({ serviceName: service });
  const metrics = new Metrics({ namespace: METRICS_NAMESPACE, serviceName: service });
  return {
    log(message, facts, error) {
      if (error === undefined) logger.info(message, facts);
      else logger.error(message, { ...facts, error: outline(error) });
    },
    measure(values) {
      for (const [name, value] of Object.entries(values)) {
        if (value !== 0) metrics.addMetric(name, name.endsWith('Ms') ? 'Milliseconds' : 'Count', value);
      }
      if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
    },
  };
}

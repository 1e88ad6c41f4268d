import type { JobName } from '../../models/jobs.ts';
import type { Format } from '../formats.ts';
import type { Fault, Layout, Row } from '../input/rows.ts';
import type { JobOptions, Result } from '../jobs.ts';

/** All that a thread must know to turn rows into output. */
export interface Plan {
  readonly job: JobName;
  readonly options: JobOptions;
  readonly layout: Layout;
  readonly format: Format;
  /** Whether a linker or translator is asked, which adds columns. */
  readonly online: boolean;
  readonly summary: boolean;
}

export interface Writer {
  readonly start?: string;
  row(row: Row, result: Result): string;
  badRow(row: Row, fault: Fault): string;
  readonly end?: string;
}

export const describeFault = ({ code, message }: Fault): string => `${message} [${code}]`;

import type { Format } from '../formats.ts';
import type { Batches } from './batches.ts';

/** In bytes for a line, and in characters for a record that spans lines. */
export const MAX_RECORD_SIZE = 4_000_000;

/** What is wrong with one row. The message is a sentence or two, and never quotes the row. */
export interface Fault {
  readonly code: string;
  readonly message: string;
}

export const RECORD_TOO_LONG: Fault = {
  code: 'RECORD_TOO_LONG',
  message: `The record is over ${MAX_RECORD_SIZE / 1e6} MB, and only its start is kept. Split it into messages.`,
};

export interface Line {
  /** Counted from 1. For a row, the line on which it starts. */
  readonly line: number;
  readonly text: string;
  readonly fault?: Fault;
}

/** One message, with all that stood beside it. */
export interface Row extends Line {
  /** Under the layout's columns, though a short row lacks the last. A line of text or of JSON has none. */
  readonly cells?: readonly string[];
  /** The record as it was written: a JSON object, or the lines of a CoNLL sentence. */
  readonly source?: string;
}

export interface Layout {
  readonly format: Format;
  readonly columns: readonly string[];
  /** The column that holds the text, in a table or in JSON Lines. */
  readonly column?: string;
  readonly delimiter?: string;
}

export interface Rows {
  readonly layout: Layout;
  readonly rows: Batches<Row>;
}

export const isBlank = (text: string): boolean => text.trim() === '';

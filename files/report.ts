import type { BadRow, Finished } from './batch.ts';
import { addTally, emptyTally, type Summary, summarize } from './summary.ts';

export interface FileReport {
  readonly rows: number;
  /** Ahead of `rows` while the run lasts. */
  readonly rowsRead: number;
  readonly badRows: number;
  readonly firstBadRows: readonly BadRow[];
  /** The rows that kept their offline result because a service failed, and the first reason. */
  readonly shortfalls: number;
  readonly shortfallReason?: string;
  readonly summary?: Summary;
}

export interface Ledger {
  countRead(rows: number): void;
  record(finished: Finished): void;
  report(this: void): FileReport;
}

const KEPT_BAD_ROWS = 100;

export function createLedger(withSummary: boolean, onBadRow?: (badRow: BadRow) => void): Ledger {
  const counts = { rows: 0, rowsRead: 0, badRows: 0, shortfalls: 0 };
  const firstBadRows: BadRow[] = [];
  const tally = emptyTally();
  let shortfallReason: string | undefined;
  return {
    countRead(rows) {
      counts.rowsRead += rows;
    },
    record(finished) {
      counts.rows += finished.rows;
      counts.shortfalls += finished.shortfalls.length;
      shortfallReason ??= finished.shortfalls.at(0);
      for (const badRow of finished.badRows) {
        if (counts.badRows++ < KEPT_BAD_ROWS) firstBadRows.push(badRow);
        onBadRow?.(badRow);
      }
      if (finished.tally) addTally(tally, finished.tally);
    },
    report: () => ({
      ...counts,
      firstBadRows,
      shortfallReason,
      // Sorting the names is too dear for a progress bar that only wants the counts.
      get summary() {
        return withSummary ? summarize(tally) : undefined;
      },
    }),
  };
}

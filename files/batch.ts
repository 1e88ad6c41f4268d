import type { Analyzer } from '../models/analyzer.ts';
import { addCount } from '../models/counting.ts';
import { KhichdiError } from '../models/errors.ts';
import type { Fault, Row } from './input/rows.ts';
import { askServices, type OutsideServices, type Result, runJob, shortfall } from './jobs.ts';
import type { Plan, Writer } from './output/writer.ts';
import { countMessage, emptyTally, type Tally } from './summary.ts';

export interface BadRow extends Fault {
  readonly line: number;
}

/** What some rows came to. */
export interface Finished {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly rows: number;
  readonly badRows: readonly BadRow[];
  /** A reason for each row that a service failed. */
  readonly shortfalls: readonly string[];
  readonly tally?: Tally;
}

export interface Workbench {
  readonly analyzer: Analyzer;
  readonly plan: Plan;
  readonly writer: Writer;
}

type Outcome = { readonly result: Result; readonly fault?: undefined } | { readonly fault: Fault };

function analyse({ analyzer, plan }: Workbench, { text, fault }: Row): Outcome {
  if (fault !== undefined) return { fault };
  try {
    return { result: runJob(analyzer, plan.job, text, plan.options) };
  } catch (error) {
    // Anything but a fault in the text would fail on every row.
    if (!(error instanceof KhichdiError && error.field === 'text')) throw error;
    return { fault: { code: error.code, message: error.message } };
  }
}

/** Each result is written as soon as it is made, and so dies young. */
export function finishOffline(bench: Workbench, rows: readonly Row[]): Finished {
  return finish(bench, rows, (row) => analyse(bench, row));
}

export async function finishOnline(
  bench: Workbench,
  rows: readonly Row[],
  services: OutsideServices,
): Promise<Finished> {
  const outcomes = new Map(rows.map((row) => [row, analyse(bench, row)]));
  const done = [...outcomes].flatMap(([row, outcome]) =>
    outcome.fault ? [] : { row, text: row.text, result: outcome.result },
  );
  const results = await askServices(services, bench.plan.job, done, bench.plan.options);
  done.forEach(({ row }, index) => outcomes.set(row, { result: results[index] }));
  return finish(bench, rows, (row) => outcomes.get(row) as Outcome);
}

function finish(bench: Workbench, rows: readonly Row[], outcomeOf: (row: Row) => Outcome): Finished {
  const { plan, writer } = bench;
  const badRows: BadRow[] = [];
  const shortfalls: string[] = [];
  const tally = plan.summary ? emptyTally() : undefined;
  let size = 0;
  for (const row of rows) {
    const outcome = outcomeOf(row);
    if (outcome.fault !== undefined) {
      badRows.push({ line: row.line, ...outcome.fault });
      size = append(writer.badRow(row, outcome.fault), size);
      continue;
    }
    size = append(writer.row(row, outcome.result), size);
    if (tally !== undefined) count(tally, bench, row, outcome.result);
    const reason = plan.online ? shortfall(outcome.result) : undefined;
    if (reason !== undefined) shortfalls.push(reason);
  }
  return { bytes: new Uint8Array(scratch.subarray(0, size)), rows: rows.length, badRows, shortfalls, tally };
}

function count(tally: Tally, { analyzer, plan }: Workbench, { text }: Row, result: Result): void {
  const annotation = 'tokens' in result ? result : analyzer.annotate(text, plan.options);
  countMessage(tally, annotation);
  if ('type' in result && annotation.tokens.length > 0) addCount(tally.answerTypes, result.type);
}

let scratch = Buffer.alloc(0);

/** Encodes row by row: joined first, one emoji would make the whole batch a string of two bytes a character. */
function append(text: string, size: number): number {
  const needed = size + 3 * text.length;
  if (needed > scratch.length) scratch = Buffer.concat([scratch], 2 * needed);
  return size + scratch.write(text, size);
}

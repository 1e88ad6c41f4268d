import { workerData } from 'piscina';
import { type AnalyzerOptions, createAnalyzer } from '../models/analyzer.ts';
import { type Finished, finishOffline } from './batch.ts';
import type { Row } from './input/rows.ts';
import { createWriter } from './output/index.ts';
import type { Plan } from './output/writer.ts';

export interface WorkerSetup {
  readonly analyzerOptions: AnalyzerOptions;
  readonly plan: Plan;
}

const { analyzerOptions, plan }: WorkerSetup = workerData;
const bench = { analyzer: createAnalyzer(analyzerOptions), plan, writer: await createWriter(plan) };

export default function finishRows(rows: readonly Row[]): Finished {
  return finishOffline(bench, rows);
}

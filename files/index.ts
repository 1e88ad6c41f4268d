export type { BadRow } from './batch.ts';
export { FORMATS, type Format } from './formats.ts';
export { type FileOptions, parseFileOptions } from './options.ts';
export { type FileRequest, type FileRun, processFile } from './process-file.ts';
export type { FileReport } from './report.ts';
export { type Summary, summaryLines } from './summary.ts';

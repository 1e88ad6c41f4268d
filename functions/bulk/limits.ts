/** The longest that Lambda lets a function run. */
export const TIMEOUT_SECONDS = 900;

/** The least memory that comes with a whole core. */
export const MEMORY_MB = 1769;

/** The size of a file, unzipped. docs/bulk.md derives it from the speed of the slowest job. */
export const MAX_FILE_BYTES = 50_000_000;

export const MAX_OPTIONS_BYTES = 100_000;

/** How often a file is tried before its message goes to the dead-letter queue. */
export const MAX_ATTEMPTS = 5;

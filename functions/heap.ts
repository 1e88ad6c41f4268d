/**
 * Node's options for a function of `memoryMb`. Left alone, V8 sizes its heap by the machine and lets garbage pile up
 * past the function's memory. The weights and Node itself lie outside the heap, and get what is left.
 */
export const heapOptions = (memoryMb: number): string =>
  `--max-old-space-size=${Math.floor(memoryMb / 2)} --max-semi-space-size=16`;

export const API_MEMORY_MB = 512;

import { printable } from './printable.ts';

const ERASE_LINE = '\r\x1b[K';

/** A line for the person and not for the next program. On a terminal it takes the place of any progress bar. */
export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? ERASE_LINE : ''}${printable(text)}\n`);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

import type { Peers } from './peers.ts';
import type { Findings } from './report.ts';
import type { Services } from './services.ts';
import type { Texts } from './texts.ts';

/** What every section is given. */
export interface Bench {
  readonly texts: Texts;
  readonly peers?: Peers;
  readonly full: boolean;
  /** Multiplies every size and duration. */
  readonly scale: number;
  /** A count at this run's scale, and never less than `least`. */
  scaled(this: void, count: number, least?: number): number;
  /** The first of the texts, as many as this run's scale takes. */
  portion(this: void, texts: readonly string[]): readonly string[];
  services(this: void): Promise<Services>;
  leaveOut(this: void, what: string): void;
}

export type Section = (bench: Bench) => Promise<Findings>;

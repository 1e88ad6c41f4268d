import { COST_UNITS_PER_NAT } from './columns.ts';

const REACH = 32 * COST_UNITS_PER_NAT;

/** Sorts costs, or differences of costs, into ranges. */
export class Buckets {
  readonly count: number;
  private readonly table = new Uint8Array(2 * REACH + 1);

  /** `edges` ascend, in nats. */
  constructor(edges: readonly number[]) {
    this.count = edges.length + 1;
    edges.forEach((edge, index) => this.table.fill(index + 1, REACH + edge * COST_UNITS_PER_NAT));
  }

  of(cost: number): number {
    const at = cost + REACH;
    return at < 0 ? 0 : at >= this.table.length ? this.count - 1 : this.table[at];
  }
}

/** How much likelier a word is under one model than under another. */
export const FINE_RATIO = new Buckets([-14, -10, -7, -5, -3.5, -2, -1, 0, 1, 2, 3.5, 5, 7, 10, 14]);
export const COARSE_RATIO = new Buckets([-7, -3.5, -1, 1, 3.5, 7]);
/** How rare a word is. */
export const RARITY = new Buckets([6, 8, 10, 12, 14.5, 18, 24]);

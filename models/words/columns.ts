// A cost is a negative log probability, in eighths of a nat. Each word has a cost in each column.
export const COST_UNITS_PER_NAT = 8;

export const ENGLISH_COLUMN = 0;
export const NAME_COLUMN = 1;
/** The host languages follow, in the order that the weights list them; the first stands for all foreign ones. */
export const FIRST_HOST_COLUMN = 2;

export const FOREIGN_HOST = 0;
/** Sets of hosts are bits of one small integer. */
export const MAX_HOSTS = 30;

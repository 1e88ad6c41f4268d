export const VIAS = ['google', 'amazon'] as const;

export type Via = (typeof VIAS)[number];

export const VIA_NAMES: Readonly<Record<Via, string>> = { google: 'Google Translate', amazon: 'Amazon Translate' };

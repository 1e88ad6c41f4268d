import type { EntityType } from './annotation.ts';

const TYPE_LETTERS: Readonly<Record<EntityType, string>> = {
  person: 'P',
  location: 'L',
  organization: 'O',
  other: 'X',
};

export function isNameLabel(label: string): boolean {
  return label.startsWith('NE');
}

/** `NE_P`, `NE_OA` and so on. */
export function nameLabel(type: EntityType, abbreviated: boolean): string {
  return `NE_${TYPE_LETTERS[type]}${abbreviated ? 'A' : ''}`;
}

/** The label that a name's token takes when the name's type changes. A name with an ending keeps its language. */
export function retypeLabel(label: string, type: EntityType): string {
  return /^NE_[a-z]/.test(label) ? label : nameLabel(type, label.endsWith('A'));
}

/** The label with the subtypes of NE and MIX merged. */
export function coarseLabel(label: string): string {
  if (isNameLabel(label)) return 'NE';
  return label.startsWith('MIX') ? 'MIX' : label;
}

/** The language that a word counts for: its own, or its ending's for MIX. Names and X count for none. */
export function labelLanguage(label: string): string | null {
  if (label === 'X' || isNameLabel(label)) return null;
  return label.startsWith('MIX_') ? label.slice(label.indexOf('-') + 1) : label;
}

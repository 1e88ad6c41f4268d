import type { Alarms } from './alarms.ts';
import type { OwnModels } from './function.ts';
import type { Lookups } from './lookups.ts';
import type { Settings } from './settings.ts';

/** What the API, the webhook and bulk files have in common. */
export interface SharedParts {
  readonly settings: Settings;
  readonly own: OwnModels;
  readonly lookups: Lookups;
  readonly alarms: Alarms;
}

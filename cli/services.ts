import type { OutsideServices } from '../files/jobs.ts';
import { openServices } from '../lookup/index.ts';
import type { LookupEvent } from '../lookup/events.ts';
import type { Task } from './task.ts';
import { note } from './terminal/note.ts';

/** What `--link` or `--via` asked for. A `patient` linker waits for the rate limit, as suits a file. */
export function servicesFor({ flags, analyzer }: Task, patient: boolean): OutsideServices {
  const told = new Set<string>();
  const onEvent = (event: LookupEvent): void => {
    // Other failures show in the results.
    const isUnseen = event.type === 'wait' || (event.type === 'failure' && event.service === 'store');
    if (!isUnseen || told.has(event.reason)) return;
    told.add(event.reason);
    note(event.reason);
  };
  const services = openServices(process.env, { analyzer, weights: flags.weights, patient, onEvent });
  return flags.via === undefined ? { linker: services.linker } : { translator: services.translator(flags.via) };
}

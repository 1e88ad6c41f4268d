import { onTestFinished } from 'vitest';
import { createLinker, createMemoryStore, type LinkerOptions, type LookupEvent } from '../../lookup/index.ts';
import { startFakeWikipedia } from '../support/fake-wikipedia.ts';
import type { WikiPage } from '../support/wiki-pages.ts';
import { message, titlesOf } from './messages.ts';

/** A fake Wikipedia for one test, and linkers on it that share one store, as Lambdas do. */
export async function setUp(pages?: WikiPage[]) {
  const wikipedia = await startFakeWikipedia(pages);
  onTestFinished(wikipedia.close);
  const store = createMemoryStore();
  const events: LookupEvent[] = [];
  function linker(options: LinkerOptions = {}) {
    const made = createLinker({
      ...wikipedia.settings,
      store,
      linkDeadlineMs: 30_000,
      onEvent: (event) => events.push(event),
      ...options,
    });
    return {
      ...made,
      titles: async (marked: string) => titlesOf(await made.link(message(marked))),
      error: async (marked: string) => (await made.link(message(marked))).entities[0].linkError,
    };
  }
  return { wikipedia, store, events, linker };
}

/** Moves the date on, and leaves timers real. */
export function later(ms: number) {
  const original = Date.now;
  Date.now = () => original() + ms;
  onTestFinished(() => void (Date.now = original));
}

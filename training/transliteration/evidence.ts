import { EVERYDAY_LEAD } from '../../models/transliteration/context.ts';
import { shortenings } from './chat-spellings.ts';
import type { Sources } from './sources.ts';

/** How often people wrote one pair of spellings. */
export interface Tally {
  listed: number;
  formal: number;
  chat: number;
  everyday: number;
  /** The running count of fuller spellings that this one shortens. */
  shortened: number;
}

/** Tallies by Roman spelling, then by native spelling. */
export type Evidence = Map<string, Map<string, Tally>>;

/** What an everyday spelling counts for, in occurrences in chat. */
export const EVERYDAY_COUNT = 3;
/** Only pairs that are at least this common get shortened. */
const COMMON = 3;

export const runningCount = ({ formal, chat, everyday }: Tally): number => formal + chat + everyday * EVERYDAY_COUNT;

export function chatLead(tally: Tally | undefined): number {
  return tally?.everyday ? EVERYDAY_LEAD : 0;
}

export function gatherEvidence({ listed, sentences, everyday }: Sources): Evidence {
  const evidence: Evidence = new Map();
  const tally = (roman: string, native: string): Tally => {
    let natives = evidence.get(roman);
    if (natives === undefined) evidence.set(roman, (natives = new Map()));
    let found = natives.get(native);
    if (found === undefined)
      natives.set(native, (found = { listed: 0, formal: 0, chat: 0, everyday: 0, shortened: 0 }));
    return found;
  };
  for (const { chat, tokens } of sentences) {
    for (const { roman, native } of tokens) if (native !== '') tally(roman, native)[chat ? 'chat' : 'formal']++;
  }
  for (const { roman, native } of everyday) tally(roman, native).everyday = 1;
  for (const [roman, natives] of Array.from(evidence)) {
    for (const [native, counts] of natives) {
      const count = runningCount(counts);
      if (count < COMMON) continue;
      for (const short of shortenings(roman))
        tally(short, native).shortened += count / (roman.length - short.length) ** 2;
    }
  }
  for (const { roman, native, count } of listed) tally(roman, native).listed += count;
  return evidence;
}

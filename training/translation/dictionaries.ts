import { stemmer } from 'stemmer';
import { addToList } from '../../models/counting.ts';
import { tableForm } from '../../models/translation/table-form.ts';
import type { Row } from '../corpora.ts';

export type Counts = ReadonlyMap<string, number>;

export interface DictionarySources {
  /** Native word, then translations by crowd workers: inflected words, with slips of spelling. */
  readonly crowd: readonly Row[];
  /** Native word, senses, inflected forms: sound, but wordy and often led by a rare sense. */
  readonly wiktionary: readonly Row[];
  readonly englishCounts: Counts;
  readonly nativeCounts: Counts;
}

interface Candidate {
  readonly gloss: string;
  readonly source: 'crowd' | 'wiktionary';
  readonly rank: number;
}

const LONGEST_GLOSS = 3;
const NATIVE_WORD = /^[\u0900-\u0d7f]+$/;
const ASIDE = /\([^()]*\)|\[[^\]]*\]|[."!?]/g;
const ABOUT_THE_WORD =
  /\b(form|spelling|plural|singular|participle|synonym|abbreviation|inflection|stem|degree|genitive|locative|dative) of\b|\b(given name|surname|letter|suffix|prefix|kind of|name of|type of)\b/i;
const MARKED_SENSE = /^\([^)]*(obsolete|archaic|rare|dated)/;
const FUNCTION_WORDS = new Set(
  'a an the to of in on at by for from with as is are was were be been being has have had will it its also and that s'.split(
    ' ',
  ),
);

/** The stems of a gloss's content words, by which two glosses are judged to agree. */
export function meaningOf(gloss: string): string[] {
  const words = gloss.toLowerCase().split(/[ '-]/);
  const content = words.filter((word) => !FUNCTION_WORDS.has(word));
  return (content.length > 0 ? content : words).map((word) => stemmer(word));
}

function candidatesIn(senses: string, source: Candidate['source'], englishCounts: Counts): Candidate[] {
  const article = source === 'crowd' ? /^(a|an|the) / : /^(to be|to|a|an|the) /i;
  return senses
    .split('; ')
    .filter((sense) => !MARKED_SENSE.test(sense) && !ABOUT_THE_WORD.test(sense))
    .flatMap((sense) => sense.replace(ASIDE, '').replace(ASIDE, '').split(/[,/:]/))
    .map((phrase) => phrase.trim().replace(/\s+/g, ' ').replace(article, '').toLowerCase())
    .filter((gloss) => {
      const words = gloss.split(/[ -]/);
      return gloss.length > 1 && words.length <= LONGEST_GLOSS && words.every((word) => englishCounts.has(word));
    })
    .map((gloss, rank) => ({ gloss, source, rank }));
}

/** Prefers a gloss that both dictionaries give, that comes early, and that is short and plain. */
function bestGloss(candidates: readonly Candidate[], englishCounts: Counts): string {
  const meanings = candidates.map(({ gloss }) => meaningOf(gloss).join(' '));
  const scores = candidates.map(({ gloss, source, rank }, at) => {
    const words = gloss.split(/[ -]/);
    const agreeing = candidates.filter((_, other) => other !== at && meanings[other] === meanings[at]);
    const agreement = agreeing.some((other) => other.source !== source) ? 3 : Math.min(agreeing.length, 1);
    const plainness = Math.log10(Math.min(...words.map((word) => englishCounts.get(word)!), 30_000));
    return (
      agreement + 0.6 * plainness - 0.9 * Math.log2(1 + rank) - 0.6 * words.length + (source === 'wiktionary' ? 0.3 : 0)
    );
  });
  return candidates[scores.indexOf(Math.max(...scores))].gloss;
}

/** One gloss for each native word that the dictionaries explain in plain English. */
export function chooseGlosses({
  crowd,
  wiktionary,
  englishCounts,
  nativeCounts,
}: DictionarySources): Map<string, string> {
  const candidatesOf = new Map<string, Candidate[]>();
  const add = (word: string, candidates: readonly Candidate[]): void => {
    if (candidates.length === 0 || !NATIVE_WORD.test(word)) return;
    addToList(candidatesOf, word, ...candidates);
  };
  const entries = wiktionary.map(([word, senses, forms = '']) => ({
    word: tableForm(word),
    candidates: candidatesIn(senses, 'wiktionary', englishCounts),
    forms: forms.split('|').map(tableForm),
  }));
  for (const { word, candidates } of entries) add(word, candidates);
  // A form that several words share goes to the most frequent of them.
  entries.sort((a, b) => (nativeCounts.get(b.word) ?? 0) - (nativeCounts.get(a.word) ?? 0));
  for (const { candidates, forms } of entries) {
    for (const form of forms) if (nativeCounts.has(form) && !candidatesOf.has(form)) add(form, candidates);
  }
  for (const [word, senses] of crowd) add(tableForm(word), candidatesIn(senses, 'crowd', englishCounts));
  return new Map([...candidatesOf].map(([word, candidates]) => [word, bestGloss(candidates, englishCounts)]));
}

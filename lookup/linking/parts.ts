import type { Span } from '../../models/annotation.ts';
import { type Candidate, type Choice, fitsType, type Mention, settle } from './ranking.ts';
import { nameWords } from './titles.ts';

const MAX_WORDS = 5;
// Words that go with a name in speech, and never in its title.
const COURTESIES = new Set(
  [
    'shri sri shree smt mr mrs ms miss dr prof pm cm president captain ji jee sir madam mam saab sahab sahib saheb',
    'bhai bhaiya paaji da dada di didi babu anna garu gaaru avaru chettan ben city shehar sheher district jila zila team',
  ].flatMap((line) => line.split(' ')),
);

/** One part of a span that proved to be two names. Its offsets are into the name. */
export type LinkedPart = Span & Choice;

function wordsOf(name: string): Span[] {
  return Array.from(name.matchAll(/\S+/g), ({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}

function joined(name: string, words: readonly Span[]): Span {
  const [start, end] = [words[0].start, words[words.length - 1].end];
  return { text: name.slice(start, end), start, end };
}

/** "Modi" of "PM Modi ji". */
export function withoutCourtesies(name: string): string {
  const words = wordsOf(name);
  if (words.length < 2) return name;
  const isProper = ({ text }: Span): boolean => !COURTESIES.has(nameWords(text).join(''));
  const proper = words.slice(words.findIndex(isProper), words.findLastIndex(isProper) + 1);
  return proper.length === 0 ? name : joined(name, proper).text;
}

/** Each way to cut a name in two, with the longest second part first. */
function cutsOf(name: string): [Span, Span][] {
  const words = wordsOf(name);
  if (words.length > MAX_WORDS) return [];
  return words.slice(1).map((_, at) => [joined(name, words.slice(0, at + 1)), joined(name, words.slice(at + 1))]);
}

export function partsOf(name: string): string[] {
  return cutsOf(name).flatMap((parts) => parts.map(({ text }) => text));
}

/** Reads a name that has no article as two names side by side ("Delhi Mumbai"), or as a person's after an epithet. */
export function linkParts(
  mention: Mention,
  ownPages: (part: string) => readonly Candidate[],
  isGivenName: (word: string) => boolean,
): Choice | LinkedPart[] | undefined {
  // "Arjun Sachin Tendulkar" holds his father's name.
  const startsAsPerson = isGivenName(wordsOf(mention.name)[0].text);
  const link = (part: Span): LinkedPart | undefined => {
    const choice = settle({ ...mention, name: part.text, type: undefined }, ownPages(part.text));
    if (!choice?.subject.confident || isGivenName(part.text)) return undefined;
    // A lone word is never a person or a work: "Rohan Tendulkar" is not Sachin.
    const doubted = !/\s/.test(part.text) && ['person', 'other'].includes(choice.subject.type);
    return doubted ? undefined : { ...part, ...choice };
  };
  const fits = ({ subject }: Choice): boolean => mention.doubtful || fitsType(mention, subject);
  for (const [first, second] of cutsOf(mention.name).map((parts) => parts.map(link))) {
    if (first && second && (fits(first) || fits(second))) return [first, second];
    // Words before a person's name describe them. Words added to any other name make it another name.
    if (second?.subject.type === 'person' && fits(second) && !startsAsPerson) return second;
  }
  return undefined;
}

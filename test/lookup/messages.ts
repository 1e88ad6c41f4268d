import type { Annotation, Entity, EntityType, Token } from '../../models/annotation.ts';
import { nameLabel } from '../../models/labels.ts';

const TYPES: Record<string, EntityType> = { P: 'person', L: 'location', O: 'organization', X: 'other' };

/** The annotation of "[O AAP] ne [L? delhi] me", where `?` marks a type in doubt. It takes the tagger out of a test. */
export function message(marked: string): Annotation {
  const tokens: Token[] = [];
  const entities: Entity[] = [];
  let text = '';
  for (const [piece, letter, doubt, name] of marked.matchAll(/\[([PLOX])(\??) (.*?)\](?= |$)|\S+|\s+/gs)) {
    const type = TYPES[letter];
    const start = text.length;
    text += name ?? piece;
    const label = name === undefined ? 'hi' : doubt ? 'NE' : nameLabel(type, false);
    for (const { 0: word, index } of (name ?? piece).matchAll(/\S+/g)) {
      tokens.push({ text: word, start: start + index, end: start + index + word.length, label, confidence: 0.9 });
    }
    if (name !== undefined)
      entities.push({ text: name, start, end: text.length, type, confidence: doubt ? 0.5 : 0.95 });
  }
  return { text, language: 'hi', languages: { hi: 1 }, mixingIndex: 0, tokens, entities };
}

/** Each name's title, or its status where it has none. */
export const titlesOf = ({ entities }: Annotation) => entities.map(({ link, linkStatus }) => link?.title ?? linkStatus);

const NONE = 'no-article';

/** What both the fake and MediaWiki must give, from the pages that they share. */
export const LINKING_CASES: [why: string, marked: string, titles: string[]][] = [
  ['a disambiguation page', '[O AAP] ne [L delhi] me rally ki', ['Aam Aadmi Party', 'Delhi']],
  ['an acronym in lower case', '[O aap] aur [O bjp]', ['Aam Aadmi Party', 'Bharatiya Janata Party']],
  ['a dotted acronym', '[O B.J.P.] jeeti', ['Bharatiya Janata Party']],
  ['capitals', '[P KOHLI] KAL [L MUMBAI] AAYEGA', ['Virat Kohli', 'Mumbai']],
  [
    'titles that are not in title case',
    '[O iit bombay] [O bank of baroda] [P ms dhoni]',
    ['IIT Bombay', 'Bank of Baroda', 'MS Dhoni'],
  ],
  ['a word that is also an acronym', '[L goa] [L agra] [L GOA] [L AGRA]', ['Goa', 'Agra', 'Goa', 'Agra']],
  ['redirects', '[L bombay] [L Dilli] [P tendulkar]', ['Mumbai', 'Delhi', 'Sachin Tendulkar']],
  ['a redirect to a section', '[O Tata Salt] lao', [NONE]],
  ['a former name that only the lead gives', '[L madras] chalo', ['Chennai']],
  ['an abbreviation that only the lead gives', '[O csk] jeetegi', ['Chennai Super Kings']],
  ['a place abroad', '[L london] jana hai', ['London']],
  ['the Indian one of several', '[L salem] poganum', ['Salem, Tamil Nadu']],
  ['a foreign one that the message points to', '[L Salem] , [L Oregon] me', ['Salem, Oregon', NONE]],
  ['a namesake abroad that nobody means', '[L Bharat] mata', [NONE]],
  ['a famous name that the tagger half took for a person', '[P? diwali] aayi', ['Diwali']],
  ['a full name of the wrong type', '[O Sachin Tendulkar] aaya', ['Sachin Tendulkar']],
  ['two alike', '[L Bilaspur] jana hai', [NONE]],
  ['two alike, told apart by another name', '[L Shimla] se [L Bilaspur]', [NONE, 'Bilaspur, Himachal Pradesh']],
  ['a common noun', '[O congress] aur [O apple]', ['Indian National Congress', 'Apple Inc.']],
  ['a surname whose own page is about a boat', '[P dhoni] aur [P? Dhoni]', ['MS Dhoni', 'MS Dhoni']],
  ['a surname with one famous bearer', '[P kohli] kal [L mumbai] aayega', ['Virat Kohli', 'Mumbai']],
  ['a surname with two famous bearers', '[P Sharma] aayega', [NONE]],
  ['a surname with one obscure bearer', '[P gawde] aayega', [NONE]],
  ['a surname after its full name', '[P Rohit Sharma] out, [P Sharma] gaya', ['Rohit Sharma', 'Rohit Sharma']],
  ['a common given name', '[P rohan] kal [L ratnagiri] se aayega', [NONE, 'Ratnagiri']],
  ['a given name with a type in doubt', '[P? Rohan] ya [X? Rohan]', [NONE, NONE]],
  ['a given name by its page', '[P tanmayee] aayegi', [NONE]],
  ['a given name that redirects', '[P Yuzvendra] aayega', [NONE]],
  ['a mononym', '[P rajinikanth] padam', ['Rajinikanth']],
  ['a stranger with a famous surname', '[P Rohan Tendulkar] aur [P Rohan Kohli]', [NONE, NONE]],
  ['a stranger named like a place', '[P Ratnagiri] bola', [NONE]],
  ['titles and honorifics', '[P PM Modi ji] aur [P Shri Narendra Modi]', ['Narendra Modi', 'Narendra Modi']],
  ['a full name inside a longer span', '[P King Virat Kohli] aaya', ['Virat Kohli']],
  ["a son with his father's name", '[P Arjun Sachin Tendulkar] aaya', [NONE]],
  ['the longest span first', '[O Chennai Super Kings] ka match', ['Chennai Super Kings']],
  ['an unknown firm with a city in its name', '[O Chennai Silk House] jao', [NONE]],
  ['two names in one span', '[L Delhi Mumbai] flight', ['Delhi', 'Mumbai']],
  ['a city for its team', '[O Mumbai] jeet gayi', ['Mumbai']],
  ['a film', '[X sholay] dekhi', ['Sholay']],
  [
    'separators and operators',
    '[L Delhi|Mumbai] [L Delhi#History] [L intitle:Delhi] [L -Delhi*]',
    [NONE, NONE, NONE, NONE],
  ],
  [
    'other namespaces and wikis',
    '[X Special:Random] [X Category:Fruits] [X wikipedia:Delhi] [X _]',
    [NONE, NONE, NONE, NONE],
  ],
  [
    'signs that no title holds',
    '[X a%41] [X <b>] [X a&amp;b] [X ../x] [X \ud800a] [L दिल्ली]',
    [NONE, NONE, NONE, NONE, NONE, NONE],
  ],
];

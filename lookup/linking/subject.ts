import { firstSentence, isLifeCategory } from '../../models/entities/page-features.ts';
import type { PageType, PageTyper } from '../../models/entities/page-typer.ts';
import type { Page } from '../wikipedia/pages.ts';
import { nameWords, withoutQualifier } from './titles.ts';

/** What a page is about, whatever message led to it. */
export interface Subject extends PageType {
  readonly page: Page;
  /** Only an article is ever linked. The others list meanings, or the bearers of a name. */
  readonly kind: 'article' | 'disambiguation' | 'surname' | 'given-name';
  /** About a kind of thing, as "Congress" and "Apple" are. */
  readonly generic: boolean;
  readonly indian: boolean;
  readonly description: string;
  /** The other names that the lead gives it, each without spaces. */
  readonly aliases: readonly string[];
  /** The words of its title, lead and categories, with a space on both sides of each. */
  readonly words: string;
}

const MAX_DESCRIPTION_LENGTH = 160;
const LISTS_MEANINGS =
  /\b(?:may|can|could)(?: also)? (?:refer to|mean|stand for)|refers? to:|is the name of (?:several|two|three|a number)/;
const NAME_CATEGORY = /\b(?:surnames|given names)(?: of .*)?$/i;
const DEFINES_NAME =
  /\b(?:is|are) an? .{0,70}?\b(?:surname|(?:given|first|family|last|personal|masculine|feminine|unisex|male|female) name)\b/;
const GIVEN_NAME = /\b(?:given|first|personal|masculine|feminine|unisex|male|female) names?\b/i;
const ALIAS =
  /(?:[(;,]|\b(?:known as|called|formerly|or|abbreviated(?: as| to)?|abbr\.|nicknamed|initials))\s*["“]?([\p{Lu}][^(),;"“”]{1,40}?)["”]?(?=[),;]| (?:is|was|or)\b)/gu;
export const INDIA = new RegExp(
  `\\b(?:${[
    'India|(?<!West |American )Indian(?! (?:reservation|tribe|Ocean|Territory))|Bollywood|Hindi|Bengali|Gujarati|Kannada',
    'Malayalam|Marathi|Tamil|Telugu|Hindu|Delhi|Andhra|Assam|Bihar|Chhattisgarh|Goa|Gujarat|Haryana|Himachal|Jharkhand',
    'Karnataka|Kerala|Madhya Pradesh|Maharashtra|Odisha|Rajasthan|Telangana|Uttar Pradesh|Uttarakhand|West Bengal',
  ].join('|')})\\b`,
);

function kindOf({ title, disambiguation, categories, shortDescription }: Page, sentence: string): Subject['kind'] {
  if (categories.some(isLifeCategory)) return 'article';
  const evidence = [title, shortDescription, sentence, ...categories].join('\n');
  const aboutName =
    /\((?:given |sur)?name\)$/.test(title) ||
    DEFINES_NAME.test(sentence) ||
    /^(?:sur)?name list$/i.test(shortDescription ?? '') ||
    categories.some((category) => NAME_CATEGORY.test(category));
  if (aboutName) return GIVEN_NAME.test(evidence) ? 'given-name' : 'surname';
  const lists = disambiguation || LISTS_MEANINGS.test(sentence) || /^Lists? of |\(disambiguation\)$/.test(title);
  return lists ? 'disambiguation' : 'article';
}

function isGeneric({ title, lead }: Page, sentence: string): boolean {
  const noun = title.toLowerCase();
  if (noun === title) return false;
  if (!/^An? /.test(title) && [`a ${noun}`, `an ${noun}`].some((start) => sentence.toLowerCase().startsWith(start)))
    return true;
  return sentence.startsWith(`The ${noun} `) || (lead.includes(` ${noun} `) && !sentence.includes(title));
}

function describe({ shortDescription }: Page, sentence: string): string {
  const line = shortDescription ?? sentence;
  if (line.length <= MAX_DESCRIPTION_LENGTH) return line;
  return `${line.slice(0, MAX_DESCRIPTION_LENGTH).replace(/[\s,;]+\S*$/, '')}…`;
}

export function readSubject(page: Page, typer: PageTyper): Subject {
  const { title, lead, categories, shortDescription } = page;
  const sentence = firstSentence(lead);
  const opening = /^.*?\b(?:is|was|are|were) (?:an?|the|one)\b/.exec(lead)?.[0] ?? '';
  const type = typer.type(page);
  return {
    ...type,
    page,
    kind: kindOf(page, sentence),
    generic: type.type !== 'person' && isGeneric({ ...page, title: withoutQualifier(title) }, sentence),
    indian: INDIA.test([title, shortDescription, sentence, ...categories].join('\n')),
    description: describe(page, sentence),
    aliases: Array.from(opening.matchAll(ALIAS), ([, alias]) => nameWords(alias).join('')),
    words: ` ${nameWords([title, lead, ...categories].join(' ').replaceAll(/[():;"“”]/g, ' ')).join(' ')} `,
  };
}

import { rounded } from '../probability.ts';
import { FOREIGN_HOST } from './columns.ts';
import { Mark } from './marks.ts';

// How much a word says that its language carries the grammar. English nouns go into any language's sentences, and
// "yaar" into English ones.
const GRAMMAR_WORD = 1;
const ENGLISH_CONTENT_WORD = 0.17;
const ADDRESS_WORD = 0.25;
/** Where two languages have as much grammar, the Indian one is the frame. */
const ENGLISH_GRAMMAR_WORD = 0.9;
/** A foreign word, like a name, is often just quoted. */
const FOREIGN_WORD = 0.8;

export interface LanguageSummary {
  readonly language: string | null;
  readonly languages: Record<string, number>;
  readonly mixingIndex: number;
}

/** Counts a message's words by language. Reused. */
export class LanguageTally {
  private readonly codes: readonly string[];
  private readonly english: number;
  private readonly words: Int32Array;
  private readonly grammar: Float64Array;

  /** Languages are numbered as hosts are, and English comes last. */
  constructor(hostCodes: readonly string[]) {
    this.codes = [...hostCodes, 'en'];
    this.english = hostCodes.length;
    this.words = new Int32Array(this.codes.length);
    this.grammar = new Float64Array(this.codes.length);
  }

  addEnglish(marks: number, confidence: number): void {
    this.words[this.english]++;
    this.grammar[this.english] += confidence * (marks & Mark.grammar ? ENGLISH_GRAMMAR_WORD : ENGLISH_CONTENT_WORD);
  }

  addHost(host: number, marks: number, confidence: number): void {
    this.words[host]++;
    this.grammar[host] +=
      confidence * (host === FOREIGN_HOST ? FOREIGN_WORD : marks & Mark.address ? ADDRESS_WORD : GRAMMAR_WORD);
  }

  /** Sums up the words added, and forgets them. */
  finish(): LanguageSummary {
    const { codes, words, grammar } = this;
    let total = 0;
    let frame = -1;
    for (let language = 0; language < words.length; language++) {
      total += words[language];
      if (words[language] > 0 && (frame < 0 || grammar[language] > grammar[frame])) frame = language;
    }
    const languages: Record<string, number> = {};
    let largest = 0;
    for (let left = total; left > 0; ) {
      let next = 0;
      for (let language = 1; language < words.length; language++) if (words[language] > words[next]) next = language;
      languages[codes[next]] = rounded(words[next] / total);
      largest ||= words[next];
      left -= words[next];
      words[next] = grammar[next] = 0;
    }
    const mixingIndex = total === 0 ? 0 : Math.round((1000 * (total - largest)) / total) / 10;
    return { language: frame < 0 ? null : codes[frame], languages, mixingIndex };
  }
}

import type { Annotate, AnnotateOptions, Annotation, Entity, Token } from '../annotation.ts';
import { listOwnNames, type OwnName } from '../entities/own-names.ts';
import { NameWriter } from '../entities/spans.ts';
import { KhichdiError } from '../errors.ts';
import { rounded } from '../probability.ts';
import { checkLanguage, MAX_TEXT_LENGTH } from '../text/limits.ts';
import { isWord, PUNCTUATION } from '../text/token-kinds.ts';
import type { WeightsSource } from '../weights-source.ts';
import { FOREIGN_HOST } from './columns.ts';
import { ENGLISH_ROOT, NAME_ROOT } from './inflection.ts';
import { LanguageTally } from './language-tally.ts';
import { BEGIN, ENGLISH, HOST, INSIDE, MIXED } from './states.ts';
import { Tagger } from './tagger.ts';
import { WORDS_MODEL, type WordsWeights } from './weights.ts';
import { MARKS, SPLIT_KIND } from './facts.ts';

/** A token is taken as part of a name above this probability. */
const NAME_THRESHOLD = 0.55;
/** The CRF is surer than corpora bear out: they differ from its surest labels about this often. */
const TRUST = 0.975;

export function createAnnotator(weights: WeightsSource, names: readonly OwnName[]): Annotator {
  return new Annotator(weights.load<WordsWeights>(WORDS_MODEL), names);
}

/** Turns the tagger's probabilities into an annotation. */
export class Annotator {
  readonly languages: readonly string[];

  private readonly tagger: Tagger;
  private readonly names: NameWriter;
  private readonly tally: LanguageTally;
  private readonly hostCodes: readonly string[];
  private readonly englishRootLabels: readonly string[];
  private readonly hostRootLabels: readonly string[];
  /** For each token: a plain state, or BEGIN or INSIDE for a name of any type; and its probability. */
  private readonly role = new Uint8Array(MAX_TEXT_LENGTH);
  private readonly confidence = new Float32Array(MAX_TEXT_LENGTH);

  constructor(weights: WordsWeights, names: readonly OwnName[] = []) {
    const ownNames = listOwnNames(names);
    this.tagger = new Tagger(weights, names.length > 0 ? ownNames : undefined);
    this.hostCodes = weights.meta.hosts.map(({ code }) => code);
    this.languages = ['en', ...this.hostCodes.filter((_, host) => host !== FOREIGN_HOST)];
    this.englishRootLabels = this.hostCodes.map((code) => `MIX_en-${code}`);
    this.hostRootLabels = this.hostCodes.map((code) => `MIX_${code}-en`);
    this.names = new NameWriter(this.tagger, this.hostCodes);
    this.tally = new LanguageTally(this.hostCodes);
  }

  readonly annotate: Annotate = (text: string, options?: AnnotateOptions): Annotation => {
    this.tagger.tag(text, options?.pretokenized ?? false, this.candidates(options?.languages));
    const { role } = this;
    const { count, kind } = this.tagger.reading.tokens;
    for (let token = 0; token < count; token++) this.decide(token);

    const tokens: Token[] = [];
    const entities: Entity[] = [];
    for (let token = 0; token < count; token++) {
      if (role[token] < BEGIN || !isWord(kind[token])) {
        tokens.push(this.plainToken(text, token));
        continue;
      }
      const last = this.lastOfName(token);
      entities.push(this.names.write(token, last, this.confidence, tokens));
      token = last;
    }
    const { language, languages, mixingIndex } = this.tally.finish();
    return { text, language, languages, mixingIndex, tokens, entities };
  };

  private candidates(languages: readonly string[] | undefined): number {
    if (languages === undefined) return this.tagger.reading.anyHost;
    if (!Array.isArray(languages) || languages.length === 0) {
      throw new KhichdiError('UNKNOWN_LANGUAGE', {
        problem: `\`languages\` is ${JSON.stringify(languages)}, which is not a list of language codes.`,
        remedy: `List one or more of ${this.languages.join(', ')}, or leave the option out.`,
        field: 'languages',
        value: languages,
      });
    }
    let candidates = 0;
    for (const code of languages) {
      checkLanguage(code, this.languages, 'languages');
      if (code !== 'en') candidates |= 1 << this.hostCodes.indexOf(code);
    }
    return candidates;
  }

  /** Picks the role with the largest marginal, taking the states of names together. */
  private decide(token: number): void {
    const { lattice } = this.tagger;
    let role = 0;
    let best = 0;
    let begins = 0;
    let continues = 0;
    for (let node = lattice.firstNode[token]; node < lattice.firstNode[token + 1]; node++) {
      const state = lattice.state[node];
      const marginal = lattice.marginal(node);
      if (state >= INSIDE) continues += marginal;
      else if (state >= BEGIN) begins += marginal;
      else if (marginal > best) {
        best = marginal;
        role = state;
      }
    }
    const isName = begins + continues > NAME_THRESHOLD;
    this.role[token] = isName ? (continues > begins ? INSIDE : BEGIN) : role;
    this.confidence[token] = TRUST * (isName ? begins + continues : best);
  }

  /** A name may hold punctuation, but does not end in it. */
  private lastOfName(first: number): number {
    const { count, kind } = this.tagger.reading.tokens;
    let last = first;
    for (let token = first + 1; token < count && this.role[token] === INSIDE; token++) {
      if (kind[token] !== PUNCTUATION) last = token;
    }
    return last;
  }

  private plainToken(text: string, token: number): Token {
    const { reading } = this.tagger;
    const role = this.role[token];
    let confidence = this.confidence[token];
    let label = 'X';
    if (role === ENGLISH) {
      label = 'en';
      this.tally.addEnglish(reading.fact(token, MARKS), confidence);
    } else if (role === HOST || role === MIXED) {
      const host = reading.hosts.host[token];
      const split = reading.fact(token, SPLIT_KIND);
      if (role === MIXED && split !== ENGLISH_ROOT && split !== NAME_ROOT) {
        label = this.hostRootLabels[host];
        this.tally.addEnglish(0, confidence);
      } else {
        label = role === HOST ? this.hostCodes[host] : this.englishRootLabels[host];
        this.tally.addHost(host, reading.fact(token, MARKS), confidence);
      }
      confidence *= reading.hosts.confidence[token];
    }
    const start = reading.tokens.start[token];
    const end = reading.tokens.end[token];
    return { text: text.slice(start, end), start, end, label, confidence: rounded(confidence) };
  }
}

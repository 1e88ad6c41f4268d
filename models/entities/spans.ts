import { ENTITY_TYPES, type Entity, type Token } from '../annotation.ts';
import { nameLabel } from '../labels.ts';
import { rounded } from '../probability.ts';
import { isWord, UPPER_WORD } from '../text/token-kinds.ts';
import { COST_UNITS_PER_NAT, FOREIGN_HOST } from '../words/columns.ts';
import { NAME_ROOT, NAME_ROOT_ENGLISH_ENDING } from '../words/inflection.ts';
import { Mark, nameClassOf } from '../words/marks.ts';
import { BEGIN, INSIDE, TYPE_COUNT } from '../words/states.ts';
import type { Tagger } from '../words/tagger.ts';
import {
  ENDING_HOSTS,
  ENDING_LENGTH,
  IS_INFLECTED_NAME,
  MARKS,
  NAME_COST,
  SPLIT_COST,
  SPLIT_KIND,
} from '../words/facts.ts';

/** With less of the probability than this on one type, a name's tokens are a bare NE. */
const SURE_TYPE = 0.55;
/** An ending is cut unless the whole word is this much likelier as a name. */
const SPLIT_MARGIN = 3 * COST_UNITS_PER_NAT;
const MAX_ABBREVIATION = 5;
const POSSESSIVE = /['’]s$/i;

const FULL_LABELS = ENTITY_TYPES.map((type) => nameLabel(type, false));
const ABBREVIATED_LABELS = ENTITY_TYPES.map((type) => nameLabel(type, true));

/** Gathers the tokens of a name into an entity, and labels them to agree with it. */
export class NameWriter {
  private readonly tagger: Tagger;
  private readonly endingLabels: readonly string[];
  private readonly typeMass = new Float64Array(TYPE_COUNT);

  constructor(tagger: Tagger, hostCodes: readonly string[]) {
    this.tagger = tagger;
    this.endingLabels = hostCodes.map((code) => `NE_${code}`);
  }

  /** `confidence` holds, for each token, the probability that it is in a name. */
  write(first: number, last: number, confidence: Float32Array, tokens: Token[]): Entity {
    const { text, tokens: found, hosts } = this.tagger.reading;
    const { type, share } = this.typeOf(first, last);
    const ending = this.endingOf(last);
    let weakest = 1;
    for (let token = first; token <= last; token++) {
      let label = this.isAbbreviation(token) ? ABBREVIATED_LABELS[type] : FULL_LABELS[type];
      if (share < SURE_TYPE) label = 'NE';
      if (token === last && ending > 0) label = this.endingLabels[hosts.host[token]];
      const start = found.start[token];
      const end = found.end[token];
      tokens.push({ text: text.slice(start, end), start, end, label, confidence: rounded(confidence[token]) });
      weakest = Math.min(weakest, confidence[token]);
    }
    const start = found.start[first];
    const end = found.end[last];
    const entity = {
      text: text.slice(start, end),
      start,
      end,
      type: ENTITY_TYPES[type],
      confidence: rounded(weakest * share),
    };
    const whole = text.slice(found.coreStart[first], found.coreEnd[last]);
    const possessive =
      this.tagger.reading.fact(last, SPLIT_KIND) === NAME_ROOT_ENGLISH_ENDING &&
      this.tagger.reading.fact(last, IS_INFLECTED_NAME);
    const stem =
      ending > 0 ? whole.slice(0, -ending).replace(/['’]$/, '') : possessive ? whole.replace(POSSESSIVE, '') : whole;
    return stem === entity.text ? entity : { ...entity, stem };
  }

  private typeOf(first: number, last: number): { type: number; share: number } {
    const { lattice } = this.tagger;
    const mass = this.typeMass.fill(0);
    for (let node = lattice.firstNode[first]; node < lattice.firstNode[last + 1]; node++) {
      const state = lattice.state[node];
      if (state >= BEGIN) mass[state - (state >= INSIDE ? INSIDE : BEGIN)] += lattice.marginal(node);
    }
    let type = 0;
    let total = 0;
    for (let other = 0; other < TYPE_COUNT; other++) {
      total += mass[other];
      if (mass[other] > mass[type]) type = other;
    }
    return { type, share: mass[type] / total };
  }

  /** How many letters at the end of a name's last word are its host language's ending. */
  private endingOf(token: number): number {
    const { reading } = this.tagger;
    const host = reading.hosts.host[token];
    const isInflected =
      reading.fact(token, SPLIT_KIND) === NAME_ROOT &&
      host !== FOREIGN_HOST &&
      reading.fact(token, ENDING_HOSTS) & (1 << host) &&
      reading.fact(token, IS_INFLECTED_NAME) &&
      reading.fact(token, SPLIT_COST) < reading.fact(token, NAME_COST) + SPLIT_MARGIN &&
      this.tagger.context.hasHostWords;
    return isInflected ? reading.fact(token, ENDING_LENGTH) : 0;
  }

  private isAbbreviation(token: number): boolean {
    const { reading, context } = this.tagger;
    const { kind, coreStart, coreEnd } = reading.tokens;
    const marks = reading.fact(token, MARKS);
    if (!isWord(kind[token])) return false;
    if (marks & Mark.abbreviation) return true;
    return (
      context.cased &&
      kind[token] === UPPER_WORD &&
      coreEnd[token] - coreStart[token] <= MAX_ABBREVIATION &&
      nameClassOf(marks) === 0
    );
  }
}

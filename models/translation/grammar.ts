import type { Find } from './endings.ts';
import { createSenseChooser, type SenseChooser, type SenseRule } from './senses.ts';

/** Roman spellings, each with its English. */
export type GrammarRows = readonly (readonly [spellings: string, english: string])[];

/** The regular forms of speech, which dictionaries of the written language lack. Spellings are joined by spaces. */
export interface GrammarRules {
  /** The English is three forms: `see saw seeing`. */
  readonly verbStems: GrammarRows;
  /** The English has a slot for one of those forms: `will BASE`, `PAST`, `without ING`. */
  readonly verbEndings: GrammarRows;
  /** The English has a slot for the word: `in WORD`. */
  readonly caseEndings: GrammarRows;
  readonly senses: readonly SenseRule[];
}

export interface Grammar {
  /** "will see" for `dekhbo`. */
  readonly verb: Find;
  /** "in house" for `veetla`, where `find` knows what is left without the ending. */
  readonly withCase: (word: string, find: Find) => string | undefined;
  readonly sense: SenseChooser;
}

const VERB_SLOTS = ['BASE', 'PAST', 'ING'];
const VERB_SLOT = /BASE|PAST|ING/;
const SHORTEST_NOUN = 3;
const PREPOSITION = /^(of|in|to|at|on|by|for|from|with) /;
// A gloss that starts so takes no further preposition.
const NO_NOUN = /^(of|in|to|at|on|by|for|from|with|because|will|is|if) /;

function bySpelling(rows: GrammarRows): Map<string, string> {
  const entries = rows.flatMap(([spellings, english]) => spellings.split(' ').map((one) => [one, english] as const));
  // Reversed, so that the earlier row wins.
  return new Map(entries.reverse());
}

export function createGrammar(rules: GrammarRules): Grammar {
  const verbStems = bySpelling(rules.verbStems);
  const verbEndings = bySpelling(rules.verbEndings);
  const caseEndings = bySpelling(rules.caseEndings);

  const pastForms = rules.verbStems.map(([, forms]) => forms.split(' ')[VERB_SLOTS.indexOf('PAST')]);

  return {
    sense: createSenseChooser(rules.senses, pastForms),
    verb(word) {
      for (let cut = word.length - 1; cut > 1; cut--) {
        const pattern = verbEndings.get(word.slice(cut));
        const forms = pattern && verbStems.get(word.slice(0, cut));
        if (forms) return pattern.replace(VERB_SLOT, (slot) => forms.split(' ')[VERB_SLOTS.indexOf(slot)]);
      }
      return undefined;
    },
    withCase(word, find) {
      for (let cut = word.length - 1; cut >= SHORTEST_NOUN; cut--) {
        const pattern = caseEndings.get(word.slice(cut));
        const gloss = pattern && find(word.slice(0, cut));
        if (!gloss) continue;
        const doubled =
          gloss.startsWith(pattern.replace('WORD', '')) || (PREPOSITION.test(pattern) && NO_NOUN.test(gloss));
        return doubled ? gloss : pattern.replace('WORD', gloss);
      }
      return undefined;
    },
  };
}

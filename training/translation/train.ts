import { capitalized } from '../../models/capitalized.ts';
import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { buildStringTable, packUnsigned } from '../../models/text/string-table.ts';
import { throughEndings } from '../../models/translation/endings.ts';
import {
  glossModelName,
  type GlossWeights,
  type TableArrays,
  type TableName,
} from '../../models/translation/gloss-tables.ts';
import { createGrammar } from '../../models/translation/grammar.ts';
import { soundKey } from '../../models/translation/sound-key.ts';
import type { TrainedModels, TrainingRun } from '../trainer.ts';
import { alignWords } from './alignment.ts';
import { chooseGlosses } from './dictionaries.ts';
import { learnEndings } from './endings.ts';
import { type GlossSources, properNouns, readSources } from './sources.ts';
import { createTally, type Tally } from './tally.ts';

type Glosses = Map<string, string>;

const MOST_SOUND_KEYS = 14_000;
const MOST_SPELLINGS = 8_000;
// Shorter keys are shared by too many words. Those of everyday words are the likeliest meant, so they may be shorter.
const SHORTEST_KEY = { everyday: 4, other: 6 };
// A spelling that reads as a regular verb form is taken for another word only if that word is this frequent.
const OUTWEIGHS_VERB = 300;
// An aligned word must pass the higher bar to overrule a dictionary.
const ALIGNED = { links: 0.6, share: 0.3 };
const SURELY_ALIGNED = { links: 2, share: 0.35 };

/** Of several entries for one word, the first stands. */
function firstWins(entries: Iterable<readonly [string, string]>): Glosses {
  const glosses: Glosses = new Map();
  for (const [word, gloss] of entries) if (!glosses.has(word)) glosses.set(word, gloss);
  return glosses;
}

function pack(tables: Record<TableName, Glosses>, names: ReadonlySet<string>): GlossWeights['arrays'] {
  const english = [...new Set(Object.values(tables).flatMap((glosses) => [...glosses.values()]))];
  const rows = new Map(english.map((gloss, row) => [gloss, row]));
  const table = <Name extends TableName>(name: Name): TableArrays<Name> =>
    ({
      ...buildStringTable(name, [...tables[name].keys()]),
      [`${name}Glosses`]: packUnsigned([...tables[name].values()].map((gloss) => rows.get(gloss)!)),
    }) as TableArrays<Name>;
  const cased = english.map((gloss) =>
    gloss.replace(/[a-z]+/g, (word) => (names.has(word) ? capitalized(word) : word)),
  );
  return { ...buildStringTable('english', cased), ...table('roman'), ...table('sound'), ...table('native') };
}

const mostVotedFirst = (tally: Tally): [string, { value: string; votes: number }][] =>
  [...tally.winners()].sort(([, a], [, b]) => b.votes - a.votes);

function alignedGlosses({ parallel, englishCounts }: GlossSources, isKnown: (word: string) => boolean): Glosses {
  return new Map(
    [...alignWords(parallel)]
      .filter(([word, { english, links, share }]) => {
        const bar = isKnown(word) ? SURELY_ALIGNED : ALIGNED;
        return english.length > 1 && englishCounts.has(english) && links >= bar.links && share >= bar.share;
      })
      .map(([word, { english }]) => [word, english]),
  );
}

/** One language's tables. The everyday vocabulary outranks aligned sentences, which outrank the dictionaries. */
export function buildGlossWeights(
  sources: GlossSources,
  language: IndianLanguage,
  names: ReadonlySet<string>,
): GlossWeights {
  const native = firstWins([
    ...sources.everyday.map(({ native, gloss }) => [native, gloss] as const),
    ...chooseGlosses(sources),
  ]);
  const nativeEndings = learnEndings(native);
  const nativeRelative = throughEndings(nativeEndings, (word) => native.get(word));

  const [bySpelling, bySound] = [createTally(), createTally()];
  for (const { roman, native: word, weight } of sources.spellings) {
    const gloss = native.get(word) ?? nativeRelative(word);
    if (gloss === undefined) continue;
    bySpelling.add(roman, gloss, weight);
    bySound.add(soundKey(roman, language), gloss, weight);
  }

  const everyday = firstWins(
    sources.everyday.flatMap(({ spellings, gloss }) => spellings.map((spelling) => [spelling, gloss] as const)),
  );
  const { verb } = createGrammar(sources.grammar);
  const attested = new Map(mostVotedFirst(bySpelling));
  const aligned = alignedGlosses(sources, (word) => attested.has(word) || verb(word) !== undefined);
  const allSounds = firstWins([
    ...[...everyday]
      .map(([word, gloss]) => [soundKey(word, language), gloss] as const)
      .filter(([key]) => key.length >= SHORTEST_KEY.everyday),
    ...mostVotedFirst(bySound)
      .map(([key, { value }]) => [key, value] as const)
      .filter(([key]) => key.length >= SHORTEST_KEY.other),
  ]);
  const sound = new Map([...allSounds].slice(0, MOST_SOUND_KEYS));

  // A spelling needs a row of its own only where neither the grammar nor its sound gives its gloss.
  const spelt = [...attested]
    .filter(([word, { value, votes }]) =>
      verb(word) === undefined ? sound.get(soundKey(word, language)) !== value : votes >= OUTWEIGHS_VERB,
    )
    .slice(0, MOST_SPELLINGS)
    .map(([word, { value }]) => [word, value] as const);

  return {
    meta: {
      grammar: sources.grammar,
      everydayRows: everyday.size,
      soundEndings: learnEndings(allSounds),
      nativeEndings,
    },
    arrays: pack({ roman: firstWins([...everyday, ...aligned, ...spelt]), sound, native }, names),
  };
}

export function trainTranslation({ corpora, progress }: TrainingRun): TrainedModels {
  const names = properNouns(corpora);
  return Object.fromEntries(
    INDIAN_LANGUAGES.map((language, done) => {
      progress('gloss tables', done / INDIAN_LANGUAGES.length);
      return [glossModelName(language), buildGlossWeights(readSources(corpora, language), language, names)];
    }),
  );
}

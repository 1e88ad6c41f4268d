import { INDIAN_LANGUAGES, type IndianLanguage } from '../../models/languages.ts';
import { buildStringTable, packUnsigned } from '../../models/text/string-table.ts';
import { throughEndings } from '../../models/translation/endings.ts';
import {
  glossModelName,
  type GlossWeights,
  type TableArrays,
  type TableName,
} from '../../models/translation/gloss-tables.ts';
import { SHORTEST_SOUND_KEY } from '../../models/translation/lexicon.ts';
import { soundKey } from '../../models/translation/sound-key.ts';
import type { TrainedModels, TrainingRun } from '../trainer.ts';
import { alignWords } from './alignment.ts';
import { chooseGlosses } from './dictionaries.ts';
import { learnEndings } from './endings.ts';
import { type GlossSources, readSources } from './sources.ts';
import { createTally } from './tally.ts';

type Glosses = Map<string, string>;

const MOST_SOUND_KEYS = 13_000;
// A spelling that its sound key would gloss wrongly gets a row of its own if it is at least this frequent.
const EXCEPTION_WEIGHT = 30;
// An aligned word must pass the higher bar to overrule a dictionary.
const ALIGNED = { links: 0.6, share: 0.3 };
const SURELY_ALIGNED = { links: 2, share: 0.35 };

/** Of several entries for one word, the first stands. */
function firstWins(entries: Iterable<readonly [string, string]>): Glosses {
  const glosses: Glosses = new Map();
  for (const [word, gloss] of entries) if (!glosses.has(word)) glosses.set(word, gloss);
  return glosses;
}

function pack(tables: Record<TableName, Glosses>): GlossWeights['arrays'] {
  const english = [...new Set(Object.values(tables).flatMap((glosses) => [...glosses.values()]))];
  const rows = new Map(english.map((gloss, row) => [gloss, row]));
  const table = <Name extends TableName>(name: Name): TableArrays<Name> =>
    ({
      ...buildStringTable(name, [...tables[name].keys()]),
      [`${name}Glosses`]: packUnsigned([...tables[name].values()].map((gloss) => rows.get(gloss)!)),
    }) as TableArrays<Name>;
  return { ...buildStringTable('english', english), ...table('roman'), ...table('sound'), ...table('native') };
}

/** One language's tables. The everyday vocabulary outranks aligned sentences, which outrank the dictionaries. */
export function buildGlossWeights(sources: GlossSources, language: IndianLanguage): GlossWeights {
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
  const attested = bySpelling.winners();

  const everyday = firstWins(
    sources.everyday.flatMap(({ spellings, gloss }) => spellings.map((spelling) => [spelling, gloss] as const)),
  );
  const aligned = [...alignWords(sources.parallel)]
    .filter(([word, { english, links, share }]) => {
      const bar = attested.has(word) ? SURELY_ALIGNED : ALIGNED;
      return english.length > 1 && sources.englishCounts.has(english) && links >= bar.links && share >= bar.share;
    })
    .sort(([, a], [, b]) => b.links - a.links)
    .map(([word, { english }]) => [word, english] as const);

  const sound = firstWins(
    [
      ...[...everyday, ...aligned].map(([word, gloss]) => [soundKey(word, language), gloss] as const),
      ...[...bySound.winners()]
        .sort(([, a], [, b]) => b.votes - a.votes)
        .map(([key, { value }]) => [key, value] as const),
    ].filter(([key]) => key.length >= SHORTEST_SOUND_KEY),
  );
  const soundEndings = learnEndings(sound);
  const frequentSounds = new Map([...sound].slice(0, MOST_SOUND_KEYS));
  const exceptions = [...attested]
    .filter(
      ([word, { value, votes }]) =>
        votes >= EXCEPTION_WEIGHT && word.length > 2 && sound.get(soundKey(word, language)) !== value,
    )
    .map(([word, { value }]) => [word, value] as const);

  return {
    meta: { everydayRows: everyday.size, soundEndings, nativeEndings },
    arrays: pack({ roman: firstWins([...everyday, ...aligned, ...exceptions]), sound: frequentSounds, native }),
  };
}

export function trainTranslation({ corpora, progress }: TrainingRun): TrainedModels {
  return Object.fromEntries(
    INDIAN_LANGUAGES.map((language, done) => {
      progress('gloss tables', done / INDIAN_LANGUAGES.length);
      return [glossModelName(language), buildGlossWeights(readSources(corpora, language), language)];
    }),
  );
}

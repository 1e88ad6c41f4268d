import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MultinomialNB } from 'ml-naivebayes';
import { expect, test } from 'vitest';
import { ENTITY_TYPES } from '../../models/annotation.ts';
import { firstSentence, pageFeatures } from '../../models/entities/page-features.ts';
import { createPageTyper } from '../../models/entities/page-typer.ts';
import { openStringTable } from '../../models/text/string-table.ts';
import { openWeights } from '../../models/weights-source.ts';
import { writtenData } from '../../training/corpora.ts';
import { pageExamples } from '../../training/pages/examples.ts';
import { typeByKeywords } from '../../training/pages/keywords.ts';
import { fitPages } from '../../training/pages/train.ts';
import { khichdi, scratchFolder } from '../support/command.ts';

const typer = createPageTyper(openWeights().load('pages'));

test.each([
  ['person', 'Saina Nehwal (born 17 March 1990) is an Indian badminton player. She won an Olympic medal.'],
  ['location', 'Bhutan is a landlocked country in the Eastern Himalayas.'],
  ['location', 'Telangana is a state in southern India, formed in 2014.'],
  ['organization', 'The Telugu Desam Party is an Indian regional political party founded by N. T. Rama Rao.'],
  ['organization', 'Gujarat Titans are a professional cricket team based in Ahmedabad.'],
  ['other', 'Dangal is a 2016 Indian biographical sports film directed by Nitesh Tiwari.'],
  ['other', 'Pongal is a harvest festival celebrated by Tamils.'],
])('%s: %s', (type, lead) => {
  expect(typer.type({ lead })).toMatchObject({ type, confident: true });
});

test('categories type a page whose lead says nothing', () => {
  expect(typer.type({ lead: '' }).confident).toBe(false);
  expect(typer.type({ lead: '', categories: ['1950 births', 'Indian politicians'] }).type).toBe('person');
  expect(typer.type({ lead: '', categories: ['Villages in Bihar'] }).type).toBe('location');
});

test('the first sentence passes initials and drops brackets', () => {
  expect(firstSentence('M. S. Rao (Telugu: (rāo); b. 1950) is a Dr. Of Law. He sings.')).toBe(
    'M. S. Rao is a Dr. Of Law',
  );
});

test("the sparse scorer agrees with ml-naivebayes's own prediction", () => {
  const examples = pageExamples(writtenData('pages/leads.tsv'), 'leads');
  const { meta, arrays } = fitPages(examples.filter((_, at) => at % 2 === 0));
  const features = openStringTable('features', arrays);
  const columns = Array.from({ length: features.size }, (_, row) => features.at(row));
  const bayes = new (MultinomialNB as new (model: object) => MultinomialNB)({
    priorProbability: ENTITY_TYPES.map(() => [0]),
    conditionalProbability: ENTITY_TYPES.map((_, type) =>
      columns.map((_, row) => arrays.logLikelihoods[row * 4 + type]),
    ),
  });
  const rows = examples
    .map(pageFeatures)
    .map((present) => columns.map((name) => (present.has(name) ? meta.emphasis[name[0]] : 0)));
  const small = createPageTyper({ meta, arrays });
  expect(examples.map((example) => small.type(example).type)).toEqual(
    bayes.predict(rows).map((type) => ENTITY_TYPES[type]),
  );
});

test('keyword counting answers only when it is ahead by the margin', () => {
  const lead = 'She was born in a village. Her career as a singer began there.';
  expect([typeByKeywords(lead, 4), typeByKeywords(lead, 5)]).toEqual(['person', 'other']);
});

test('the command trains the same weights twice, scores them, and names a bad row', async () => {
  const corpora = scratchFolder();
  const write = (split: string, text: string) => writeFileSync(join(corpora, `wikipedia/abstracts.${split}.tsv`), text);
  mkdirSync(join(corpora, 'wikipedia'));
  write('train', 'LOC\tIt is a zorb.\n'.repeat(10));
  write('dev', 'LOC\tThat is a zorb.\n');
  write('bad', 'LOC\tFine.\nPLACE\tNot so.\n');
  const outputs = [scratchFolder(), scratchFolder()];
  for (const output of outputs) await khichdi(['train', 'pages', '--corpora', corpora, '--output', output]);
  expect(readFileSync(join(outputs[0], 'pages.bin'))).toEqual(readFileSync(join(outputs[1], 'pages.bin')));
  const scoring = ['eval', 'pages', '--corpora', corpora, '--weights', outputs[0]];
  expect((await khichdi(scoring)).stdout).toMatch(/naive Bayes +1 +1\.000[^]*keywords, margin 5 +1 +0\.000/);
  expect((await khichdi([...scoring, '--split', 'bad'])).stderr).toContain('Row 2');
});

import { describe, expect, test } from 'vitest';
import { readLabelledSentences, readLabelledTexts, readSentences } from '../../files/labelled.ts';
import { readOwnNames } from '../../files/own-names.ts';
import { saved } from './support.ts';

const fire = (...utterances: [id: number, text: string][]) =>
  saved(
    'fire.txt',
    `<data>\n${utterances.map(([id, text]) => `<utterance id="${id}">${text}</utterance>\n`).join('')}</data>`,
  );

describe('labelled sentences', () => {
  test('come from CoNLL', async () => {
    expect(await readLabelledSentences(saved('a.txt', '\ufeffkal\thi\r\n!\tX\r\n\r\n\r\nok en\r\n'))).toEqual({
      sentences: [
        { line: 1, words: ['kal', '!'], labels: ['hi', 'X'] },
        { line: 5, words: ['ok'], labels: ['en'] },
      ],
      skipped: [],
    });
    await expect(readLabelledSentences(saved('a.conll', 'kal\thi\nji\n'))).rejects.toThrow(
      /line 2: The word has no label/,
    );
  });

  test("come from FIRE's pair by id, without those whose counts differ", async () => {
    const input = fire([1, 'tea & <3'], [2, 'kal milte hai'], [3, 'ji']);
    const { sentences, skipped } = await readLabelledSentences(input, fire([2, 'hi hi'], [1, 'en X X ']));
    expect(sentences).toEqual([{ line: 2, words: ['tea', '&', '<3'], labels: ['en', 'X', 'X'] }]);
    expect(skipped).toEqual([
      expect.stringMatching(/line 3: utterance 2 has 3 words and 2 labels/),
      expect.stringMatching(/utterance 3 has 1 words and 0 labels/),
    ]);
    await expect(readLabelledSentences(input)).rejects.toMatchObject({ code: 'LABELS_MISSING' });
  });
});

test('plain sentences come without the empty lines', async () => {
  expect(await readSentences(saved('a.txt', 'ki haal, paaji\r\n\r\n changa \r\n'))).toEqual([
    'ki haal, paaji',
    'changa',
  ]);
});

describe('labelled texts', () => {
  test.each([
    ['a.csv', 'label,text\nrefund,"paisa do, jaldi"\nlate,kab aayega\nrefund,wapas karo\n'],
    ['a.csv', 'Tickets\nid;Question;Intent\n1;paisa do, jaldi;refund\n;;\n2;kab aayega;late\n3;wapas karo;Refund.\n'],
    ['a.tsv', 'refund\tpaisa do, jaldi\nlate\tkab aayega\nrefund\twapas karo\n'],
    ['a.txt', '1\tpaisa do, jaldi\trefund\n2\tkab aayega\tlate\n3\twapas karo\trefund\n'],
    ['a.csv', 'shikayat,desk\n"paisa do, jaldi",refund\nkab aayega,late\nwapas karo,refund\n'],
    ['a.csv', 'shikayat,desk,notes\n"paisa do, jaldi",refund,\nkab aayega,late,\nwapas karo,refund,\n'],
    ['a.csv', 'shikayat,desk\n"paisa do, jaldi",refund,\nkab aayega,late,\nwapas karo,refund,\n'],
    ['a.csv', 'tags,label,comment,text\n,refund,,"paisa do, jaldi"\n,late,,kab aayega\n,refund,,wapas karo\n'],
  ])('come from %s: %j', async (name, contents) => {
    expect(await readLabelledTexts(saved(name, contents))).toMatchObject([
      { label: 'refund', text: 'paisa do, jaldi' },
      { label: 'late', text: 'kab aayega' },
      { label: 'refund', text: 'wapas karo' },
    ]);
  });

  test.each(['late\tkab aayega\n\tpaisa do\n', 'late\tkab aayega\npaisa do\n', '\npaisa do\n'])(
    '%j names its line',
    async (contents) => {
      await expect(readLabelledTexts(saved('a.tsv', contents))).rejects.toMatchObject({
        code: 'LABEL_MISSING',
        message: expect.stringContaining('line 2:'),
      });
    },
  );

  test('an empty text column is not replaced by another', async () => {
    const file = saved('a.csv', 'id,label,text\n1,late,\n2,refund,\n');
    await expect(readLabelledTexts(file)).rejects.toThrow(/line 2: The row has no text/);
  });
});

describe("a user's names", () => {
  test.each([
    'Chai Point,organization\nAgra,location\n',
    'Chai Point\tORG\r\n\r\nAgra\tPlace\r\n',
    '# our names\nChai Point: organisation\nAgra location \n',
    'organization,Chai Point\nlocation,Agra',
    'Our names\nType;Name;Note\norg;Chai Point;tea\nloc;Agra;\n',
    'name,type\n"Chai Point",org\nAgra,loc\n',
    'Chai Point,org,tea\nAgra,loc,taj\n',
  ])('are read from %j', async (contents) => {
    expect(await readOwnNames(saved('names.txt', contents))).toEqual([
      { name: 'Chai Point', type: 'organization' },
      { name: 'Agra', type: 'location' },
    ]);
  });

  test('may hold a comma, or a word for a type', async () => {
    expect(await readOwnNames(saved('names.csv', 'Rao, K.,person\nConnaught Place,location\n'))).toEqual([
      { name: 'Rao, K.', type: 'person' },
      { name: 'Connaught Place', type: 'location' },
    ]);
  });

  test.each(['Agra,loc\nChai Point,shop\n', 'Agra,loc\nChai Point\n', 'Agra,loc\nConnaught Place\n'])(
    '%j names its line',
    async (contents) => {
      await expect(readOwnNames(saved('names.csv', contents))).rejects.toThrow(/line 2: Write a name/);
    },
  );
});

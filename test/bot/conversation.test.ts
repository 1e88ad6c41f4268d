import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../bot/texts.ts';
import { BOT, type Json } from '../support/fake-telegram.ts';
import { GROUP, labels, RAVI, startBot } from './support.ts';

describe('a plain message', () => {
  test('gets one reply in words, for one call to Telegram', async () => {
    const { say, telegram } = await startBot();
    const reply = await say('kal Delhi me Modi ka speech tha');
    expect(reply.text.split('\n')).toEqual([
      'Languages: Hindi 80% and English 20%',
      '• Hindi: kal Delhi me Modi ka / tha',
      '• English: speech',
      'Names: Delhi (place), Modi (person)',
      'In its own script: कल Delhi में Modi का speech था',
    ]);
    expect(labels(reply)).toEqual(['English meaning', 'Word by word', 'Look up names on Wikipedia']);
    expect(reply.reply_to_message.text).toBe('kal Delhi me Modi ka speech tha');
    expect(telegram.calls.map(({ method }) => method)).toEqual(['sendMessage']);
  });

  test.each([
    ['see you soon', 'Language: English', ['Word by word']],
    ['Modi Modi', 'Name: Modi (person)', ['Word by word', 'Look up names on Wikipedia']],
    [
      'kahan hai?',
      'Language: Hindi\nIn its own script: कहाँ है?\nAsks for: a place',
      ['English meaning', 'Word by word'],
    ],
    ['ਸਤ ਸ੍ਰੀ', 'Language: not one that I know', []],
    ['😂 !!', expect.stringContaining('too little'), []],
  ])('%s gets only the lines and buttons that apply', async (text, expected, buttons) => {
    const reply = await (await startBot()).say(text);
    expect(reply.text).toEqual(expected);
    expect(labels(reply)).toEqual(buttons);
  });

  test('that is long gets a short reply, and a button for the rest', async () => {
    const { say, tap } = await startBot();
    const reply = await say('kya hai '.repeat(512).trim());
    expect(reply.text).toMatch(/^.{1,600}…$/s);
    expect((await tap(reply, 'All of it')).text).toBe('क्या है '.repeat(512).trim());
  });

  test('keeps markup as text', async () => {
    const reply = await (await startBot()).say('kya <b>hai</b> *_[x](http://a.b)` @ravi');
    const { offset, length } = reply.entities.find(({ type }: Json) => type === 'code');
    expect(reply.text.slice(offset, offset + length)).toBe('क्या <b>है</b> *_[x](http://a.b)` @ravi');
  });

  test('may be a caption, and is answered again when its words change', async () => {
    const { say, answerTo, telegram } = await startBot();
    const { reply_to_message: source } = await say(undefined, { photo: [], caption: 'kal' });
    expect(await answerTo(telegram.edit(source.message_id, {}))).toBeUndefined();
    expect((await answerTo(telegram.edit(source.message_id, { caption: 'kya' }))).text).toContain('क्या');
    expect((await answerTo(telegram.edit(source.message_id, { caption: 'kal' }))).text).toContain('कल');
  });

  test('with no text gets a hint, unless it is a notice, an album or a moving location', async () => {
    const { say, answerTo, telegram } = await startBot();
    expect((await say(undefined, { sticker: {} })).text).toMatch(/^I can only read text.*$/);
    expect((await say(undefined, { voice: {} })).text).toMatch(/^I can only read text.*$/);
    expect(await say(undefined, { pinned_message: {} })).toBeUndefined();
    expect(await say(undefined, { photo: [], media_group_id: '1' })).toBeUndefined();
    const { reply_to_message: location } = await say(undefined, { location: {} });
    expect(await answerTo(telegram.edit(location.message_id, {}))).toBeUndefined();
  });
});

describe('buttons', () => {
  test('answer from the source message, as replies to it', async () => {
    const { say, tap, telegram } = await startBot();
    const reply = await say('Modi ka haal officela, Delhi 5');
    const names = await tap(reply, 'Wikipedia');
    expect(names.text).toBe('Modi → Narendra Modi\nAbout Narendra Modi\n\nDelhi\nAbout Delhi');
    expect(names.entities[0]).toEqual({
      type: 'text_link',
      offset: 7,
      length: 13,
      url: 'https://wiki.example/Narendra%20Modi',
    });
    expect(names.reply_to_message).toEqual(reply.reply_to_message);
    expect((await tap(reply, 'meaning')).text).toBe(
      'In English: Modi of haal officela, Delhi 5\nWord for word, in the original order.\nI don’t know: haal',
    );
    expect((await tap(reply, 'Word by word')).text.split('\n').slice(1)).toEqual([
      'Modi – name (person), 90%',
      'ka – Hindi, 90%',
      'haal – Hindi, 90%',
      'officela – English + Tamil ending, 90%',
      'Delhi – name (place), 90%',
      '5 – no language, 90%',
    ]);
    expect(telegram.payloads('answerCallbackQuery')).toHaveLength(3);
  });

  test('say so when the source is gone, in a topic too', async () => {
    const { say, tap, telegram } = await startBot();
    for (const where of [{}, { chat: GROUP, is_topic_message: true, message_thread_id: 900 }]) {
      const reply = await say(`@${BOT.username} kya hai`, where);
      telegram.remove(reply.reply_to_message.message_id);
      expect(await tap(reply, 'meaning')).toBeUndefined();
      expect(telegram.payloads('answerCallbackQuery').at(-1).text).toContain('is gone');
    }
  });

  test('still answer when Telegram finds the tap too old to acknowledge', async () => {
    const { say, tap, telegram } = await startBot();
    telegram.fail('answerCallbackQuery', { status: 400, description: 'Bad Request: query is too old' });
    expect((await tap(await say('kya hai'), 'meaning')).text).toContain('what is');
  });

  test('are the only way that text reaches a translation service', async () => {
    const { say, tap, translate } = await startBot({ vias: ['google'] });
    const gloss = await say('/translate kya hai');
    await say('/google kya hai');
    expect(translate).not.toHaveBeenCalled();
    expect((await tap(gloss, 'Google Translate')).text).toBe('Google Translate: How are you?');
    expect(translate).toHaveBeenCalledExactlyOnceWith('kya hai');
    translate.mockResolvedValue({ text: 'what is', method: 'gloss', words: [], fallbackReason: 'It timed out.' });
    expect((await tap(gloss, 'Google Translate')).text).toMatch(/did not answer.*\nIn English: what is/);
    expect((await say('/privacy')).text).toContain('Google Translate only when you tap');
  });
});

describe('commands', () => {
  test('/start offers examples that a tap sends, and /help names every command', async () => {
    const { say } = await startBot();
    expect((await say('/start')).reply_markup.keyboard.flat()).toContain('Taj Mahal kahan hai?');
    const { text } = await say('/help');
    for (const name of Object.keys(COMMANDS).filter((each) => !['help', 'start'].includes(each))) {
      expect(text).toContain(`/${name}`);
    }
  });

  test.each([
    ['/script kya hai', 'क्या है'],
    ['/SCRIPT@khichdibot\nkya hai', 'क्या है'],
    ['/script ta kya', 'ta(kya)'],
    ['/script Bangla: kya', 'bn(kya)'],
    ['/script hindi Modi', 'hi(Modi)'],
    ['/script क्या', 'That is in its own script already.'],
    ['/translate see you', 'That is in English already.'],
    ['/question Delhi kahan hai', 'It asks for a place (96% sure).'],
    ['/question kal tha', expect.stringMatching(/^That does not read like a question.* may ask /)],
    ['/who Sachin Tendulkar?', 'Sachin Tendulkar\nAbout Sachin Tendulkar'],
    ['/who Nobody', 'Nobody: I found no article that fits.'],
    ['/who Name0', expect.stringContaining('out of reach')],
    [`/who ${'long '.repeat(30)}`, expect.stringContaining('too long for a name')],
    ['/constructor', expect.stringContaining('I don’t know that command')],
  ])('%j', async (text, expected) => {
    expect((await (await startBot()).say(text)).text).toEqual(expected);
  });

  test.each(['tag', 'script', 'script tamil', 'translate', 'question', 'who'])(
    '/%s alone says how to use it',
    async (name) => {
      const { say } = await startBot();
      expect((await say(`/${name}`)).text).toContain(`after the command, like this:\n/${name.split(' ')[0]} `);
    },
  );

  test('sent as a reply act on that message, or on the part that is quoted', async () => {
    const { say, telegram } = await startBot();
    const replyTo = telegram.message({ text: 'Modi ka kal', from: RAVI, chat: GROUP }).message.message_id;
    const reply = await say('/script ta', { chat: GROUP, replyTo });
    expect(reply.text).toBe('Modi ta(ka) ta(kal)');
    expect(reply.reply_to_message.message_id).toBe(replyTo);
    expect((await say('/who', { chat: GROUP, replyTo })).text).toContain('Modi → Narendra Modi');
    expect((await say('/script', { chat: GROUP, replyTo, quote: { text: 'kal' } })).text).toBe('कल');
    expect((await say('/script kya', { chat: GROUP, replyTo })).text).toBe('क्या');
  });

  test('/script asks for the language where the text shows none', async () => {
    const { say, tap } = await startBot();
    expect((await tap(await say('/script Modi'), 'Telugu')).text).toBe('te(Modi)');
  });
});

describe('in a group', () => {
  test('chatter and other bots’ commands get nothing, and cost nothing', async () => {
    const { handle, telegram } = await startBot({ store: {} });
    const topic = { is_topic_message: true, message_thread_id: 900 };
    for (const fields of [
      { text: 'kya hai' },
      { text: 'kya hai', ...topic },
      { text: '/tag@OtherBot kya' },
      { text: '/roll' },
      { text: `@${BOT.username}2 kya, me@${BOT.username}` },
      { sticker: {} },
      { document: telegram.upload('a.csv', 'text\nkya') },
    ]) {
      expect(await handle(telegram.message({ chat: GROUP, ...fields }))).toBe('ignored');
    }
    expect(telegram.calls).toEqual([]);
  });

  test('commands, mentions and replies to the bot are answered in their topic', async () => {
    const { say, tap } = await startBot();
    const where = { chat: GROUP, is_topic_message: true, message_thread_id: 900 };
    const first = await say(`@${BOT.username}, kya hai`, where);
    expect(first.text).toBe('Language: Hindi\nIn its own script: क्या है');
    const answers = [
      first,
      await say('kal', { ...where, replyTo: first.message_id }),
      await say('/tag', where),
      await say(`/roll@${BOT.username}`, where),
      await tap(first, 'meaning', RAVI),
    ];
    expect(answers.map((answer) => answer.message_thread_id)).toEqual([900, 900, 900, 900, 900]);
    expect(answers[2].text).toContain('after the command');
  });

  test('a thread of replies is not taken for a topic', async () => {
    const { say } = await startBot();
    expect(await say('/script kya', { chat: GROUP, message_thread_id: 5 })).not.toHaveProperty('message_thread_id');
  });
});

describe('inline', () => {
  async function offered(query: string) {
    const { handle, telegram } = await startBot();
    await handle(telegram.type(query));
    const [answer] = telegram.payloads('answerInlineQuery');
    return { ...answer, texts: answer.results.map((result: Json) => result.input_message_content.message_text) };
  }

  test('offers the best spelling, then alternatives', async () => {
    const { texts, is_personal } = await offered('kal kya haal ');
    expect(texts).toEqual(['कल क्या हाल', 'कल क्या हॉल', 'काल क्या हाल']);
    expect(is_personal).toBe(true);
  });

  test('offers every script for a word or two', async () => {
    const { texts } = await offered('kya Modi');
    expect(texts.slice(0, 3)).toEqual(['क्या Modi', 'क्या hi(Modi)', 'bn(kya) bn(Modi)']);
    expect(texts).toHaveLength(9);
  });

  test('takes a language before a colon', async () => {
    expect((await offered('tamil: kya')).texts).toEqual(['ta(kya)']);
  });

  test('prompts when there is nothing to convert', async () => {
    expect(await offered('')).toMatchObject({ texts: [], button: { text: expect.stringContaining('kya haal hai') } });
  });
});

test('every answer to any message keeps within Telegram’s limits', async () => {
  const settings = { botMessagesAMinute: 1e6, botNamesAnHour: 1e6 };
  const { say, handle, telegram, log } = await startBot({ settings });
  const piece = fc.oneof(
    fc.constantFrom('kal ', 'a ', 'haal\n', 'officela ', '👨‍👩‍👧', 'x', '\u0301', '𝒜'),
    fc.nat(500).map((number) => `Name${number} `),
    fc.string({ unit: 'grapheme', minLength: 1 }),
  );
  const text = fc
    .tuple(fc.array(piece, { minLength: 1, size: 'medium' }), fc.constantFrom(1, 4096))
    .map(([pieces, times]) => `a${pieces.join('').repeat(times)}`.slice(0, 4096).replace(/\p{Surrogate}/u, ''));
  await fc.assert(
    fc.asyncProperty(text, async (content) => {
      const update = telegram.message({ text: content });
      expect(await handle(update)).toBe('handled');
      expect(telegram.sent.at(-1).text.length).toBeLessThan(1600);
      for (const command of ['/tag', '/script ta', '/translate', '/who', '/question']) {
        expect(await say(command, { replyTo: update.message.message_id })).toBeDefined();
      }
      expect(log).not.toHaveBeenCalled();
    }),
    { seed: 1, numRuns: 30 },
  );
});

import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import type { Json } from '../support/fake-telegram.ts';
import { GROUP, labels, startBot } from './support.ts';

const rowsOf = (reply: Json): Json[] =>
  Papa.parse(reply.document.bytes.toString(), { header: true, skipEmptyLines: true }).data;

async function startWithFiles(options?: Json) {
  const bot = await startBot(options);
  const send = (name: string, content: string | Buffer, fields = {}) =>
    bot.say(undefined, { document: bot.telegram.upload(name, content), ...fields });
  return { ...bot, send };
}

test('a spreadsheet comes back with our columns and a summary, as a reply', async () => {
  const { send } = await startWithFiles();
  const reply = await send('टिप्पणी "1".CSV', '\ufeffid;Comment\r\n1;kal Delhi me\r\n2;"see you\nModi"\r\n');
  expect(reply.document.name).toBe('टिप्पणी _1_-khichdi.csv');
  expect(rowsOf(reply)).toMatchObject([
    { id: '1', khichdi_language: 'hi', khichdi_places: 'Delhi' },
    { id: '2', khichdi_language: 'en', khichdi_people: 'Modi' },
  ]);
  expect(reply.caption).toMatch(/^I read 2 rows from the column “Comment”\.\n.*50\.0% +Hindi.*Mixing index.*Delhi/s);
  expect(reply.reply_to_message.document.file_name).toBe('टिप्पणी "1".CSV');
});

test.each(['have a look', 'see you'])('a text file with the caption %s comes back as a table', async (caption) => {
  const reply = await (await startWithFiles()).send('chat.txt', 'kya hai\nsee you\n', { caption });
  expect(reply.document.name).toBe('chat-khichdi.csv');
  expect(rowsOf(reply).map((row) => row.khichdi_language)).toEqual(['hi', 'en']);
  expect(reply.caption).toMatch(/^I read 2 rows\.\n\n/);
});

test.each(['NOTE', 'column: note', '“note”', '2', '/tag note'])('the caption %s names the column', async (caption) => {
  const reply = await (await startWithFiles()).send('a.csv', 'text,note\nsee you,kya hai\n', { caption });
  expect(rowsOf(reply)[0].khichdi_language).toBe('hi');
});

test('a caption that names no column is passed over, and the reply says so', async () => {
  const reply = await (await startWithFiles()).send('a.csv', 'text,note\nsee you,kya\n', { caption: 'nite' });
  expect(reply.caption).toContain('from the column “text”.\nThe caption does not pick out one column.');
});

test('an unclear column or heading is chosen by a button', async () => {
  const { send, tap } = await startWithFiles();
  const question = await send('a.csv', 'first,second\nsee you,kya hai\n');
  expect(labels(question)).toEqual(['first', 'second']);
  expect(rowsOf(await tap(question, 'second'))[0].khichdi_language).toBe('hi');
  const bare = await send('b.csv', 'kya hai\nkal tha\n');
  expect(rowsOf(await tap(bare, 'A message'))).toHaveLength(2);
  expect(rowsOf(await tap(bare, 'A heading'))).toHaveLength(1);
});

test('a command sent as a reply to a file runs that job on it, in its topic', async () => {
  const { say, telegram } = await startWithFiles();
  const where = { chat: GROUP, is_topic_message: true, message_thread_id: 900 };
  const replyTo = telegram.message({ document: telegram.upload('a.txt', 'kya hai'), ...where }).message.message_id;
  const reply = await say('/script', { ...where, replyTo });
  expect(reply.document.bytes.toString()).toContain('क्या है');
  expect(reply.message_thread_id).toBe(900);
});

test('a bad row keeps its place and is reported', async () => {
  const reply = await (await startWithFiles()).send('a.csv', 'id,text\n1,kya\n2,kal,extra\n3,hai\n');
  expect(rowsOf(reply)).toHaveLength(3);
  expect(reply.caption).toMatch(/1 row had a fault.* Line 3: /);
});

test.each([
  ['big.txt', Buffer.alloc(2 ** 20 + 1, 'a\n'), /larger than the 1 MB/],
  ['zipped.txt', gzipSync(Buffer.alloc(2 ** 21, `${'a'.repeat(999)}\n`)), /larger than the 1 MB/],
  ['book.xlsx', Buffer.from('PK\x03\x04\x14\x00\x00\x00'), /CSV/],
  ['empty.csv', Buffer.from('text\n'), /no rows/],
  ['paper.pdf', Buffer.from('%PDF'), /^I can only read text/],
])('%s is refused with a reason', async (name, content, reason) => {
  const { send, log } = await startWithFiles();
  expect((await send(name, content)).text).toMatch(reason);
  expect(log).not.toHaveBeenCalled();
});

test('a file that outlasts the webhook is refused while there is still time to say so', async () => {
  const { handle, telegram } = await startWithFiles();
  const update = telegram.message({ document: telegram.upload('a.txt', 'kya hai\n'.repeat(100_000)) });
  expect(await handle(update, 9000)).toBe('handled');
  expect(telegram.sent[0].text).toContain('takes longer');
});

test('a download and an upload are tried again, and files are rationed', async () => {
  const { send, telegram } = await startWithFiles({ settings: { botFilesAnHour: 1 } });
  telegram.fail('download', 'reset');
  telegram.fail('sendDocument', { status: 502 });
  expect(rowsOf(await send('a.txt', 'kya'))).toHaveLength(1);
  expect((await send('a.txt', 'kya')).text).toContain('1 file an hour');
});

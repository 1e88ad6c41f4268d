import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusal, testApp } from './app.ts';

const { send } = testApp();
const FORM = 'application/x-www-form-urlencoded';

const annotate = (body: string | Buffer, type?: string, headers = {}) =>
  send('/v1/annotate', {
    method: 'POST',
    body: new Uint8Array(Buffer.from(body)),
    headers: { ...(type && { 'content-type': type }), ...headers },
  });

test.each([
  ['curl -d with a bare message', 'kya haal hai', FORM, 'kya haal hai'],
  ['curl -d with signs that a form would escape', 'C++ & chai = 100% मज़ा', FORM, 'C++ & chai = 100% मज़ा'],
  ['curl -d with JSON and no header', '{ "text": "kya haal" }', FORM, 'kya haal'],
  ['a real form', 'pretokenized=1&text=kya+haal%3F', FORM, 'kya haal?'],
  ['no content type', 'kya haal', undefined, 'kya haal'],
  ['JSON with a byte order mark', '\uFEFF{"text":"नमस्ते"}', 'Application/JSON; charset=UTF-8', 'नमस्ते'],
  ['a stated charset', Buffer.from('\uFEFFनमस्ते ji', 'utf16le'), 'text/plain; charset=utf-16', 'नमस्ते ji'],
  ['text/plain that looks like JSON', '{"text":"a","link":true}', 'text/plain', '{"text":"a","link":true}'],
])('reads %s', async (_, body, type, text) => {
  expect((await annotate(body, type)).json.text).toBe(text);
});

test.each([
  ['broken JSON', '{"text": "a"', 'application/json', 400, 'INVALID_BODY', 'body'],
  ['broken JSON from curl -d', '{"text": "a",}', FORM, 400, 'INVALID_BODY', 'body'],
  ['JSON that a shell took the quotes from', '{text:kya}', 'application/json', 400, 'INVALID_BODY', 'body'],
  ['bytes that are not UTF-8', Buffer.from('café chalo', 'latin1'), 'text/plain', 400, 'INVALID_BODY', 'body'],
  ['no body', '', 'application/json', 400, 'TEXT_MISSING', 'text'],
  ['a file upload', '--x', 'multipart/form-data; boundary=x', 415, 'UNSUPPORTED_MEDIA_TYPE', 'Content-Type'],
  ['an unknown charset', 'a', 'text/plain; charset=iscii', 415, 'UNSUPPORTED_MEDIA_TYPE', 'Content-Type'],
])('refuses %s', async (_, body, type, status, code, field) => {
  expect(await annotate(body, type)).toMatchObject(refusal(status, code, field));
});

test('refuses a compressed body', async () => {
  const reply = await annotate('a', 'text/plain', { 'content-encoding': 'gzip' });
  expect(reply).toMatchObject(refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'Content-Encoding'));
});

test('any text/plain body is the text, as it was sent', async () => {
  const texts = fc.string({ unit: 'binary' }).filter((text) => !text.startsWith('\uFEFF'));
  const property = fc.asyncProperty(texts, async (text) => {
    expect((await annotate(text, 'text/plain')).json.text).toBe(text);
  });
  await fc.assert(property, { seed: 1 });
});

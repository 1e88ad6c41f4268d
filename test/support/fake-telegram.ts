import { EventEmitter, once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback } from './loopback.ts';

export const TOKEN = '7000000001:AAFakeTokenForTests_only-0123456789';
export const BOT = { id: 7000000001, is_bot: true, first_name: 'Khichdi', username: 'KhichdiBot' };
export const USER = { id: 101, is_bot: false, first_name: 'Asha', username: 'asha' };

// Telegram's own objects, which tests take apart freely.
// oxlint-disable-next-line typescript/no-explicit-any
export type Json = any;

/** A refusal, a page that is not JSON, a dropped connection, or no answer at all. */
export type Fault = { status: number; description?: string; retryAfter?: number } | 'html' | 'reset' | 'hang';

class BadRequest extends Error {}

function check(condition: unknown, description: string) {
  if (!condition) throw new BadRequest(description);
}

function checkText(text: unknown, limit: number, entities: Json[] = []) {
  check(typeof text === 'string' && text.trim() !== '', 'message text is empty');
  const content = text as string;
  check(content.length <= limit, 'message is too long');
  check(!/\p{Surrogate}/u.test(content), 'text must be encoded in UTF-8');
  // Telegram drops the entities past the hundredth without a word, which is no better than refusing.
  check(entities.length <= 100, 'too many entities');
  for (const { type, offset, length, url } of entities) {
    check(offset >= 0 && length > 0 && offset + length <= content.length, 'entity is out of bounds');
    check(!/\p{Surrogate}/u.test(content.slice(offset, offset + length)), 'entity splits a UTF-16 symbol');
    check(type !== 'text_link' || URL.canParse(url), 'wrong HTTP URL');
  }
}

async function readPayload(type: string, body: Buffer): Promise<Json> {
  if (!type.startsWith('multipart/')) return JSON.parse(body.toString() || '{}');
  const payload: Json = {};
  for (const [name, value] of await new Response(body, { headers: { 'content-type': type } }).formData()) {
    if (typeof value !== 'string') payload[name] = { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) };
    else payload[name] = /_id$|entities$|^reply_/.test(name) ? JSON.parse(value) : value;
  }
  return payload;
}

/** The Bot API on loopback: it keeps chats, enforces Telegram's limits, and fails on demand. */
export async function startFakeTelegram() {
  const events = new EventEmitter().setMaxListeners(0);
  const messages = new Map<number, Json>();
  const files = new Map<string, Buffer>();
  const faults: { method: string; fault: Fault; times: number }[] = [];
  const state = {
    calls: [] as { method: string; payload: Json }[],
    /** The bot's messages, as Telegram would show them. */
    sent: [] as Json[],
    /** Why each call that broke one of Telegram's rules was refused. */
    violations: [] as string[],
    queue: [] as Json[],
    webhook: { url: '' } as Json,
    me: { ...BOT, can_join_groups: true, supports_inline_queries: false },
  };
  const chats = new Map<number, Json>();
  let lastId = 0;

  /** A message as the Bot API shows it: with the message that it replies to, unless that was deleted. */
  function view(id: number) {
    const { replyTo, ...message } = messages.get(id);
    const topic = message.is_topic_message && { message_id: message.message_thread_id, forum_topic_created: {} };
    const { replyTo: _, ...replied } = messages.get(replyTo) ?? (topic ? { ...topic, from: BOT } : {});
    return replied.message_id === undefined ? message : { ...message, reply_to_message: replied };
  }

  function post(message: Json) {
    const id = message.message_id ?? ++lastId;
    chats.set(message.chat.id, message.chat);
    messages.set(id, { date: 1_800_000_000, ...message, message_id: id });
    return view(id);
  }

  function postAsBot({ chat_id, message_thread_id, reply_parameters: reply, reply_markup, parse_mode, ...rest }: Json) {
    check(chats.has(chat_id), 'chat not found');
    check(parse_mode === undefined, 'markup is not expected of this bot');
    check(!reply || messages.has(reply.message_id) || reply.allow_sending_without_reply, 'message to reply not found');
    for (const { callback_data: data } of reply_markup?.inline_keyboard?.flat() ?? []) {
      check(data && Buffer.byteLength(data) <= 64, 'BUTTON_DATA_INVALID');
    }
    const topic = message_thread_id && { message_thread_id, is_topic_message: true };
    const message = post({
      ...rest,
      ...topic,
      reply_markup,
      chat: chats.get(chat_id),
      from: BOT,
      replyTo: reply?.message_id,
    });
    state.sent.push(message);
    return message;
  }

  const methods: Record<string, (payload: Json, signal: AbortSignal) => unknown> = {
    getMe: () => state.me,
    getWebhookInfo: () => ({ url: state.webhook.url }),
    deleteWebhook: () => Boolean((state.webhook = { url: '' })),
    setWebhook(payload) {
      check(payload.url.startsWith('https://'), 'bad webhook: An HTTPS URL must be provided');
      check(/^[\w-]{1,256}$/.test(payload.secret_token ?? 'none'), 'secret token contains unallowed characters');
      return Boolean((state.webhook = payload));
    },
    setMyCommands({ commands }) {
      for (const { command, description } of commands) {
        check(/^[a-z\d_]{1,32}$/.test(command) && /^.{1,256}$/.test(description), 'BOT_COMMAND_INVALID');
      }
      return true;
    },
    async getUpdates({ offset = 0, timeout = 0, allowed_updates: types = [] }, signal) {
      state.queue = state.queue.filter(({ update_id }) => update_id >= offset);
      if (state.queue.length === 0 && timeout > 0) await once(events, 'update', { signal }).catch(() => {});
      return state.queue.filter((update) => types.length === 0 || types.some((type: string) => type in update));
    },
    sendMessage(payload) {
      checkText(payload.text, 4096, payload.entities);
      return postAsBot(payload);
    },
    sendDocument(payload) {
      check(payload.document.bytes.length > 0 && payload.document.bytes.length <= 50e6, 'file must be non-empty');
      checkText(payload.caption, 1024, payload.caption_entities);
      return postAsBot(payload);
    },
    sendChatAction: () => true,
    getFile({ file_id }) {
      check(files.has(file_id), 'invalid file_id');
      return { file_id, file_path: `documents/${file_id}` };
    },
    answerCallbackQuery({ text = '' }) {
      check(text.length <= 200, 'MESSAGE_TOO_LONG');
      return true;
    },
    answerInlineQuery({ results }) {
      check(results.length <= 50, 'RESULTS_TOO_MUCH');
      check(new Set(results.map(({ id }: Json) => id)).size === results.length, 'RESULT_ID_DUPLICATE');
      for (const { id, title, input_message_content: content } of results) {
        check(Buffer.byteLength(id) <= 64 && title, 'RESULT_ID_INVALID');
        checkText(content.message_text, 4096, content.entities);
      }
      return true;
    },
  };

  const { origin: url, close } = await listenOnLoopback((request, response) => {
    const refuse = (status: number, description: string, retry_after?: number) =>
      response
        .writeHead(status)
        .end(JSON.stringify({ ok: false, error_code: status, description, parameters: { retry_after } }));
    const closed = new AbortController();
    response.on('close', () => closed.abort());

    async function respond() {
      const [, isFile, token, path] = /^\/(file\/)?bot([^/]*)\/(.*)$/.exec(request.url ?? '') ?? [];
      const method = isFile ? 'download' : path;
      const payload = await readPayload(request.headers['content-type'] ?? '', await buffer(request));
      if (token !== TOKEN) return refuse(401, 'Unauthorized');
      state.calls.push({ method, payload });
      const { fault } = faults.find((each) => each.method === method && each.times-- > 0) ?? {};
      if (fault === 'hang') return;
      if (fault === 'reset') return request.socket.destroy();
      if (fault === 'html') return response.end('<html>Please sign in to this network</html>');
      if (fault) return refuse(fault.status, fault.description ?? 'Refused', fault.retryAfter);
      if (isFile) return response.end(files.get(path.replace('documents/', '')));
      if (method === 'getUpdates' && state.webhook.url) return refuse(409, 'Conflict: webhook is active');
      check(method in methods, `the fake has no method ${method}`);
      return response.end(JSON.stringify({ ok: true, result: await methods[method](payload, closed.signal) }));
    }

    respond().catch((error) => {
      state.violations.push(error.message);
      refuse(400, `Bad Request: ${error.message}`);
    });
  });

  const update = (content: Json) => ({ update_id: ++lastId, ...content });

  return Object.assign(state, {
    url,
    env: { TELEGRAM_BOT_TOKEN: TOKEN, KHICHDI_TELEGRAM_URL: url },
    payloads: (method: string) => state.calls.filter((call) => call.method === method).map((call) => call.payload),
    /** Makes the next `times` calls of a method fail. A file's download is the method `download`. */
    fail: (method: string, fault: Fault, times = 1) => void faults.push({ method, fault, times }),
    mend: () => void faults.splice(0),

    // What users do. Each gives an update, for `enqueue` or for a webhook.
    /** `fields` are a Message's, and `replyTo` is the id of an earlier one. */
    message(fields: Json) {
      const { from = USER } = fields;
      return update({ message: post({ from, chat: { id: from.id, type: 'private' }, ...fields }) });
    },
    edit: (id: number, fields: Json) => update({ edited_message: post({ ...messages.get(id), ...fields }) }),
    remove: (id: number) => void messages.delete(id),
    tap(message: Json, label: string, from = USER) {
      const button = message.reply_markup.inline_keyboard.flat().find(({ text }: Json) => text.includes(label));
      const query = { id: String(++lastId), from, message: view(message.message_id), data: button.callback_data };
      return update({ callback_query: query });
    },
    type: (query: string, from = USER) => update({ inline_query: { id: String(++lastId), from, query, offset: '' } }),
    /** The `document` field of a message. */
    upload(file_name: string, content: string | Buffer) {
      const file_id = `file${++lastId}`;
      files.set(file_id, Buffer.from(content));
      return { file_id, file_unique_id: file_id, file_name, file_size: Buffer.byteLength(content) };
    },
    enqueue(...updates: Json[]) {
      state.queue.push(...updates);
      events.emit('update');
    },
    close,
  });
}

export type FakeTelegram = Awaited<ReturnType<typeof startFakeTelegram>>;

import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { API_MEMORY_MB, heapOptions } from '../../functions/heap.ts';
import { LIMITS } from '../../functions/http/limits.ts';
import { gatewayEvent } from '../../test/http/support.ts';
import { startFunction } from '../../test/support/lambda.ts';
import { inTurn } from '../measure.ts';
import { type Environment, type Server, startServer } from '../processes.ts';
import { SECRET, type Services } from '../services.ts';
import { PROGRAMS } from '../workspace.ts';
import { batches, type Job, type Session, sessionDoor } from './door.ts';

export const JSON_TYPE = { 'content-type': 'application/json' };

/** Resolves to the reply's status, once all of the reply has come. */
type Post = (path: string, body: string) => Promise<number | undefined>;

export function apiSession(job: Job, post: Post, stop: Session['stop']): Required<Session> {
  const link = job === 'link';
  async function ask(fields: object): Promise<void> {
    const status = await post(`/v1/${link ? 'annotate' : job}`, JSON.stringify({ ...fields, ...(link && { link }) }));
    if (status !== 200) throw new Error(`The API answered ${job} with status ${status}.`);
  }
  // Every mention of a name counts against a request's limit, and a message may have several.
  const most = { count: link ? LIMITS.linkedNames / 4 : LIMITS.texts, length: LIMITS.characters };
  return {
    one: (text) => ask({ text }),
    many: (all) => inTurn(batches(all, most), (texts) => ask({ texts })),
    stop,
  };
}

export const startServe = (env?: Environment): Promise<Server> =>
  startServer([PROGRAMS.command, 'serve', '--port', '0'], env);

export const http = sessionDoor({
  name: 'HTTP',
  env: ({ localEnv }) => localEnv,
  async open(job, env) {
    const { url, stop } = await startServe(env);
    const agent = new Agent({ keepAlive: true });
    const post: Post = async (path, body) => {
      const [reply] = await once(
        request(url + path, { method: 'POST', headers: JSON_TYPE, agent }).end(body),
        'response',
      );
      await buffer(reply);
      return reply.statusCode;
    };
    return apiSession(job, post, stop);
  },
});

export const apiFunctionEnv = ({ deployedEnv }: Services): Environment => ({
  ...deployedEnv,
  NODE_OPTIONS: heapOptions(API_MEMORY_MB),
});

export function startApiFunction(env: Environment, { entries }: Services): { post: Post; stop: Session['stop'] } {
  const instance = startFunction(entries.api, env);
  const headers = { ...JSON_TYPE, 'x-api-key': SECRET };
  return {
    post: async (path, body) => (await instance.invoke(gatewayEvent('POST', path, { body, headers }))).statusCode,
    stop: instance.stop,
  };
}

export const lambda = sessionDoor({
  name: 'Lambda bundle',
  env: apiFunctionEnv,
  open(job, env, services) {
    const { post, stop } = startApiFunction(env, services);
    return apiSession(job, post, stop);
  },
});

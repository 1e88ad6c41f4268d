import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono/tiny';
import { KhichdiError } from '../../models/errors.ts';
import { errorReply } from './errors.ts';

export interface Address {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
}

export interface Listening {
  readonly url: string;
  /** Stops taking requests, and resolves when those under way are answered or their time is up. */
  close(this: void): Promise<void>;
}

const GRACE_MS = 10_000;

const REASONS: Readonly<Record<string, string>> = {
  EADDRINUSE: 'another program has that port',
  EACCES: 'this user may not use that port',
  EADDRNOTAVAIL: 'this machine has no such address',
};

/** Serves an app with Node's own HTTP server. */
export async function listen(app: Hono, { host, port }: Address): Promise<Listening> {
  const listener = getRequestListener(app.fetch, { errorHandler: unreadable });
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new KhichdiError('CANNOT_LISTEN', {
      problem: `Cannot listen on ${host}, port ${port}: ${REASONS[code] ?? message}.`,
      remedy: 'Choose another --port or --host.',
      cause: error,
    });
  }
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return { url, close: () => close(server) };
}

/** For a request so malformed that it has no URL, and so never reaches the app. */
function unreadable(): Response {
  const problem = "The request's Host header or path is malformed.";
  return Response.json(errorReply(new KhichdiError('INVALID_URL', { problem, remedy: 'Check the URL.' })), {
    status: 400,
  });
}

async function close(server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  // A connection that is busy now stays open after its answer, waiting for another request.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const timeUp = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(timeUp);
}

import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** An HTTP server on a free port of this machine. */
export async function listenOnLoopback(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(this: void) {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export function sendJson(response: ServerResponse, body: unknown, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** Ways for any service to go wrong. */
export const COMMON_FAULTS = {
  silent() {},
  stalled: (response: ServerResponse) => void response.writeHead(200).write('{"query":'),
  reset: (response: ServerResponse) => void response.destroy(),
  down: (response: ServerResponse) => void response.writeHead(500).end('Internal error'),
  html: (response: ServerResponse) => void response.end('<html>Sign in to this network</html>'),
  empty: (response: ServerResponse) => sendJson(response, {}),
  null: (response: ServerResponse) => sendJson(response, null),
};

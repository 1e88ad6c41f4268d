import type { IncomingMessage } from 'node:http';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import type { Context } from 'hono';

/** Node's own request, under `khichdi serve`. Making a web Request of it would cost more than a short message's analysis. */
export function incomingOf(c: Context): IncomingMessage | undefined {
  return c.env?.incoming;
}

/** API Gateway's event, on Lambda. */
export function eventOf(c: Context): APIGatewayProxyEventV2 | undefined {
  return c.env?.event;
}

export function headerOf(c: Context, name: Lowercase<string>): string | undefined {
  const incoming = incomingOf(c);
  return incoming === undefined ? c.req.header(name) : incoming.headers[name]?.toString();
}

import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import type { Hono } from 'hono/tiny';

type Result = APIGatewayProxyStructuredResultV2;

/**
 * Serves an app to API Gateway's HTTP API. `hono/aws-lambda` would make a web Request and Response of each event, and
 * Node takes longer to load those than the tagger. So Hono gets only what it routes by, and the app reads the event.
 */
export function gatewayHandler(app: Hono): (event: APIGatewayProxyEventV2) => Promise<Result> {
  return async (event) => {
    const { requestContext, rawPath, rawQueryString, headers } = event;
    const request = {
      method: requestContext.http.method,
      url: `https://${requestContext.domainName}${rawPath}${rawQueryString ? `?${rawQueryString}` : ''}`,
      headers: { get: (name: string) => headers[name.toLowerCase()] ?? null },
    };
    const reply = (await app.fetch(request as Request, { event })) as Response | Result;
    if (!('status' in reply)) return reply;
    return { statusCode: reply.status, headers: Object.fromEntries(reply.headers), body: await reply.text() };
  };
}

export function bodyOf({ body = '', isBase64Encoded }: APIGatewayProxyEventV2): Buffer {
  return Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
}

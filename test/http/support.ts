import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type OutgoingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { COMMAND } from '../support/command.ts';
import { listenOnLoopback, sendJson } from '../support/loopback.ts';

/** Runs the built `khichdi serve` on a free port, with none of this machine's settings. */
export async function startServe(args: string[] = [], env = {}) {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', ...args], { env });
  const closed = once(child, 'close');
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (chunk) => (output.stdout += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (output.stderr += chunk));
  await Promise.race([once(child.stderr, 'data'), closed]);
  const url = /http:\/\/[\d.]+:\d+/.exec(output.stderr)?.[0];
  if (url === undefined) throw new Error(`The server did not start: ${output.stderr}`);
  return {
    url,
    async stop(this: void) {
      child.kill('SIGTERM');
      const [status] = await closed;
      return { ...output, status };
    },
  };
}

/** A POST that, unlike fetch, may set Host and Origin. A list of chunks is sent with no Content-Length. */
export async function rawPost(url: string, body: string | Buffer[], headers: OutgoingHttpHeaders = {}) {
  const sent = request(url, { method: 'POST', headers, agent: false });
  if (typeof body === 'string') sent.end(body);
  else {
    for (const chunk of body) sent.write(chunk);
    sent.end();
  }
  const [response] = await once(sent, 'response');
  // A server that refuses early may close the connection on the rest of the body.
  sent.on('error', () => {});
  return { status: response.statusCode, headers: response.headers, json: JSON.parse(await text(response)) };
}

/** An event as API Gateway's HTTP API sends it. */
export function gatewayEvent(method: string, path: string, { body = '', headers = {}, base64 = false } = {}) {
  const [rawPath, rawQueryString = ''] = path.split('?');
  const domainName = 'api.example.test';
  return {
    version: '2.0',
    routeKey: '$default',
    rawPath,
    rawQueryString,
    headers: { host: domainName, ...headers },
    requestContext: { domainName, requestId: 'gateway-request-1', stage: '$default', http: { method, path: rawPath } },
    ...(body && { body: base64 ? Buffer.from(body).toString('base64') : body }),
    isBase64Encoded: base64,
  };
}

/** Secrets Manager on loopback. Change `secrets` to change its answers. */
export async function startFakeSecrets(secrets: Record<string, string>) {
  const reads: string[] = [];
  const { origin, close } = await listenOnLoopback((incoming, outgoing) => {
    void text(incoming).then((body) => {
      const { SecretId } = JSON.parse(body);
      reads.push(SecretId);
      if (SecretId in secrets) sendJson(outgoing, { SecretString: secrets[SecretId] });
      else sendJson(outgoing, { __type: 'ResourceNotFoundException' }, 400);
    });
  });
  return { secrets, reads, env: { AWS_ENDPOINT_URL: origin }, close };
}

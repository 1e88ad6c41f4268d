import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { Sha256 } from '@smithy/core/checksum';
import { SignatureV4 } from '@smithy/signature-v4';

const TIMEOUT_MS = 1500;

function endpointOf(region: string): URL {
  const { AWS_ENDPOINT_URL_SECRETS_MANAGER: own, AWS_ENDPOINT_URL: common } = process.env;
  return new URL(
    own || common || `https://secretsmanager.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`,
  );
}

/**
 * GetSecretValue, with the credentials that Lambda puts in the environment. It uses the SDK's signer without the SDK's
 * client, which every cold start would wait for, and which takes longer to load than the tagger does.
 */
export async function getSecretString(id: string): Promise<unknown> {
  const { AWS_REGION: region, AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = process.env;
  if (!region || !accessKeyId || !secretAccessKey) throw failure('NoCredentials');
  const credentials = { accessKeyId, secretAccessKey, sessionToken: process.env.AWS_SESSION_TOKEN };
  const url = endpointOf(region);
  const signer = new SignatureV4({ service: 'secretsmanager', region, credentials, sha256: Sha256 });
  const { method, headers, body } = await signer.sign({
    method: 'POST',
    protocol: url.protocol,
    hostname: url.hostname,
    path: url.pathname,
    headers: {
      host: url.host,
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': 'secretsmanager.GetSecretValue',
    },
    body: JSON.stringify({ SecretId: id }),
  });

  const { request } = process.getBuiltinModule(url.protocol === 'http:' ? 'node:http' : 'node:https');
  const sent = request(url, { method, headers, agent: false, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
  const reply = (await json(response)) as { SecretString?: unknown; __type?: string };
  if (response.statusCode !== 200) throw failure(reply.__type ?? `Status${response.statusCode}`);
  return reply.SecretString;
}

// Logs keep an error's code, such as AccessDeniedException.
const failure = (code: string): Error => Object.assign(new Error(code), { code });

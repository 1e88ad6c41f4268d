import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { FAKE_AWS_ENV } from '../support/dynalite.ts';

/** As much of CloudFormation and Secrets Manager as the bot's setup and webhook use, for the length of a test. */
export async function startFakeAws() {
  const stacks = new Map<string, Record<string, string>>();
  const secrets = new Map<string, string>();

  function describeStacks(name: string): [number, string] {
    const outputs = stacks.get(name);
    if (outputs === undefined) {
      const error = `<Code>ValidationError</Code><Message>Stack with id ${name} does not exist</Message>`;
      return [400, `<ErrorResponse><Error>${error}</Error></ErrorResponse>`];
    }
    const members = Object.entries(outputs).map(
      ([key, value]) => `<member><OutputKey>${key}</OutputKey><OutputValue>${value}</OutputValue></member>`,
    );
    const result = `<Stacks><member><Outputs>${members.join('')}</Outputs></member></Stacks>`;
    return [
      200,
      `<DescribeStacksResponse><DescribeStacksResult>${result}</DescribeStacksResult></DescribeStacksResponse>`,
    ];
  }

  function secretsManager(action: string, { SecretId, Name, SecretString }: Record<string, string>): [number, string] {
    if (!action.endsWith('CreateSecret') && !secrets.has(SecretId)) {
      return [400, JSON.stringify({ __type: 'ResourceNotFoundException' })];
    }
    if (SecretString !== undefined) secrets.set(SecretId ?? Name, SecretString);
    return [200, JSON.stringify({ SecretString: secrets.get(SecretId) })];
  }

  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const action = request.headers['x-amz-target'] as string | undefined;
      const [status, reply] = action
        ? secretsManager(action, JSON.parse(body))
        : describeStacks(new URLSearchParams(body).get('StackName') ?? '');
      response.writeHead(status).end(reply);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const env = { ...FAKE_AWS_ENV, AWS_ENDPOINT_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  return { stacks, secrets, env };
}

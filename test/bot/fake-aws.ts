import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import cdk from '../../cdk.json' with { type: 'json' };
import { readStackSettings } from '../../infra/settings.ts';
import { FAKE_AWS_ENV } from '../support/aws-env.ts';
import { listenOnLoopback } from '../support/loopback.ts';

export const STACK = readStackSettings(cdk.context).stackName;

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

  function secretsManager({ SecretId, SecretString }: Record<string, string>): [number, string] {
    if (!secrets.has(SecretId)) {
      return [400, JSON.stringify({ __type: 'ResourceNotFoundException' })];
    }
    if (SecretString !== undefined) secrets.set(SecretId, SecretString);
    return [200, JSON.stringify({ SecretString: secrets.get(SecretId) })];
  }

  const { origin, close } = await listenOnLoopback((request, response) => {
    void text(request).then((body) => {
      const [status, reply] = request.headers['x-amz-target']
        ? secretsManager(JSON.parse(body))
        : describeStacks(new URLSearchParams(body).get('StackName') ?? '');
      response.writeHead(status).end(reply);
    });
  });
  onTestFinished(close);
  return { stacks, secrets, env: { ...FAKE_AWS_ENV, AWS_ENDPOINT_URL: origin } };
}

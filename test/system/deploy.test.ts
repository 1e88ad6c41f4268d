import { CloudFormation } from '@aws-sdk/client-cloudformation';
import { DynamoDB } from '@aws-sdk/client-dynamodb';
import { S3 } from '@aws-sdk/client-s3';
import { SecretsManager } from '@aws-sdk/client-secrets-manager';
import { SQS } from '@aws-sdk/client-sqs';
import { expect, onTestFinished, test } from 'vitest';
import { startMoto } from '../support/aws-tools.ts';
import { cdk } from '../support/cdk.ts';
import { scratchFolder } from '../support/command.ts';

// moto passes over the gateways, the secrets and the outputs, and enforces no policy. test/infra covers those.
async function newAccount() {
  const moto = await startMoto();
  onTestFinished(moto.stop);
  const place = { url: moto.url, folder: scratchFolder() };
  return {
    ...moto,
    run: (args: string[], env: object) => cdk(args, place, env),
    async succeed(...args: string[]) {
      const { status, output } = await cdk(args, place);
      expect(status, output).toBe(0);
    },
    async functions() {
      // moto tells the service from the signature's scope.
      const authorization = `AWS4-HMAC-SHA256 Credential=test/20270101/${moto.client.region}/lambda/aws4_request`;
      const reply = await fetch(`${moto.url}/2015-03-31/functions`, { headers: { authorization } });
      return (await reply.json()).Functions;
    },
  };
}

test("bootstrap, deploy with no settings and destroy, which keeps users' files", async () => {
  const account = await newAccount();
  const [s3, dynamoDb, sqs] = [new S3(account.client), new DynamoDB(account.client), new SQS(account.client)];
  await account.succeed('bootstrap');
  await account.succeed('deploy', '--require-approval', 'never');

  const { Stacks } = await new CloudFormation(account.client).describeStacks({ StackName: 'Khichdi' });
  expect(Stacks?.[0].StackStatus).toBe('CREATE_COMPLETE');
  const functions = await account.functions();
  expect(functions.map(({ Handler }) => Handler).sort()).toEqual(
    ['api', 'bulk', 'telegram'].map((name) => `dist/${name}.handler`),
  );
  // The weights are inside, and Lambda takes 250 MB.
  for (const { CodeSize } of functions) expect(CodeSize).toSatisfy((size: number) => size > 1e6 && size < 100e6);
  const variables = (name: string) => functions.find(({ Handler }) => Handler.includes(name)).Environment.Variables;
  expect((await dynamoDb.listTables({})).TableNames).toEqual([variables('api').KHICHDI_TABLE]);
  expect((await sqs.listQueues({})).QueueUrls).toHaveLength(2);
  const Bucket = (await s3.listBuckets({})).Buckets?.find(({ Name }) => Name?.startsWith('khichdi-'))?.Name;
  const file = { Bucket, Key: 'out/annotate/comments.csv' };
  await s3.putObject({ ...file, Body: 'kya haal hai' });

  await account.succeed('destroy', '--force');
  expect(await account.functions()).toEqual([]);
  expect((await dynamoDb.listTables({})).TableNames).toEqual([]);
  expect(await (await s3.getObject(file)).Body?.transformToString()).toBe('kya haal hai');
});

test('deploy with an existing secret, which the function is told of but not given', async () => {
  const account = await newAccount();
  const { ARN } = await new SecretsManager(account.client).createSecret({ Name: 'our-key', SecretString: 'hush-hush' });
  await account.succeed('bootstrap');
  await account.succeed('deploy', '--require-approval', 'never', '-c', `apiKeySecret=${ARN}`);
  const functions = JSON.stringify(await account.functions());
  expect(functions).toContain(ARN);
  expect(functions).not.toContain('hush-hush');
});

test('a mistyped setting stops the command with one plain line, and a variable in its place draws a warning', async () => {
  const { status, output } = await (await newAccount()).run(['deploy', '-c', 'botUser=@asha'], {
    KHICHDI_BOT_USERS: '@asha',
  });
  expect(status).toBe(1);
  expect(output).toMatch(/^There is no setting botUser\. .*botUsers.* \[BAD_SETTING\]$/m);
  expect(output).not.toContain('    at ');
  expect(output).toContain('KHICHDI_BOT_USERS is not deployed.');
});

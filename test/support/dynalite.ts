import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { CreateTableCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { TABLE_SCHEMA } from '../../store/table.ts';
import { FAKE_AWS_ENV } from './aws-env.ts';

export { FAKE_AWS_ENV };

/** DynamoDB on loopback with an empty table. It puts `FAKE_AWS_ENV` in this process; `env` is for a child process. */
export async function startDynalite(table = 'khichdi-cache') {
  Object.assign(process.env, FAKE_AWS_ENV);
  const server = dynalite({ createTableMs: 0 }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = new DynamoDBClient({ endpoint: url });
  await client.send(
    new CreateTableCommand({
      TableName: table,
      BillingMode: 'PAY_PER_REQUEST',
      KeySchema: [{ AttributeName: TABLE_SCHEMA.partitionKey, KeyType: 'HASH' }],
      AttributeDefinitions: [{ AttributeName: TABLE_SCHEMA.partitionKey, AttributeType: 'S' }],
    }),
  );
  return {
    url,
    client,
    settings: { table, dynamodbUrl: url },
    env: { ...FAKE_AWS_ENV, KHICHDI_TABLE: table, KHICHDI_DYNAMODB_URL: url },
    async close() {
      client.destroy();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

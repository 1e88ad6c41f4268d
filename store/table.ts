/** What the DynamoDB table needs: a string partition key, and time-to-live on a number attribute. */
export const TABLE_SCHEMA = { partitionKey: 'id', timeToLive: 'expires' } as const;

/** The IAM actions that the store calls. */
export const TABLE_ACTIONS = [
  'dynamodb:BatchGetItem',
  'dynamodb:BatchWriteItem',
  'dynamodb:PutItem',
  'dynamodb:UpdateItem',
  'dynamodb:DeleteItem',
] as const;

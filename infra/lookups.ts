import { RemovalPolicy } from 'aws-cdk-lib';
import { AttributeType, BillingMode, Table } from 'aws-cdk-lib/aws-dynamodb';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { TABLE_ACTIONS, TABLE_SCHEMA } from '../store/table.ts';
import { acknowledge } from './acknowledge.ts';
import { allow } from './function.ts';
import { existingSecret, shareSecret } from './secrets.ts';
import type { Settings } from './settings.ts';

/** The cache table, and the outside services that the operator has set up. */
export class Lookups extends Construct {
  readonly #table: Table;
  readonly #settings: Settings;

  constructor(scope: Construct, id: string, settings: Settings) {
    super(scope, id);
    this.#settings = settings;
    this.#table = new Table(this, 'Cache', {
      partitionKey: { name: TABLE_SCHEMA.partitionKey, type: AttributeType.STRING },
      timeToLiveAttribute: TABLE_SCHEMA.timeToLive,
      billingMode: BillingMode.PAY_PER_REQUEST,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    acknowledge(this.#table, 'DDB3', 'Every item expires and can be fetched again, so there is nothing to restore.');
  }

  shareWith(lambda: LambdaFunction): void {
    const { lookupVariables, serpapiKeySecret, googleKeySecret, usesAmazonTranslate } = this.#settings;
    for (const [name, value] of Object.entries(lookupVariables)) lambda.addEnvironment(name, value);
    lambda.addEnvironment('KHICHDI_TABLE', this.#table.tableName);
    allow(lambda, TABLE_ACTIONS, this.#table.tableArn);
    if (serpapiKeySecret) shareSecret(lambda, 'KHICHDI_SERPAPI_KEY_SECRET', existingSecret(serpapiKeySecret));
    if (googleKeySecret) shareSecret(lambda, 'KHICHDI_GOOGLE_KEY_SECRET', existingSecret(googleKeySecret));
    if (usesAmazonTranslate) {
      allow(lambda, ['translate:TranslateText'], '*');
      acknowledge(lambda.role ?? lambda, 'IAM5[Resource::*]', 'TranslateText has no resource to name.');
    }
  }
}

import { HttpRouteKey } from 'aws-cdk-lib/aws-apigatewayv2';
import { Construct } from 'constructs';
import { API_MEMORY_MB, heapOptions } from '../functions/heap.ts';
import { addFunction } from './function.ts';
import { addGateway, GATEWAY_TIMEOUT_SECONDS } from './gateway.ts';
import type { SharedParts } from './parts.ts';
import { addSecret, existingSecret, type SecretReference, shareSecret } from './secrets.ts';

/** The HTTP API and its page. */
export class Api extends Construct {
  readonly url: string;
  /** A public API has none. */
  readonly key?: SecretReference;

  constructor(scope: Construct, id: string, { settings, own, lookups, alarms }: SharedParts) {
    super(scope, id);
    const { corsOrigins, apiKeySecret, apiRate } = settings;
    const lambda = addFunction(this, {
      name: 'api',
      description: "Khichdi's HTTP API and page",
      memoryMb: API_MEMORY_MB,
      timeoutSeconds: GATEWAY_TIMEOUT_SECONDS,
      own,
      environment: {
        NODE_OPTIONS: heapOptions(API_MEMORY_MB),
        ...(corsOrigins && { KHICHDI_CORS_ORIGINS: corsOrigins }),
      },
    });
    lookups.shareWith(lambda);
    if (settings.public) {
      lambda.addEnvironment('KHICHDI_PUBLIC', 'true');
    } else {
      this.key = apiKeySecret ? existingSecret(apiKeySecret) : addSecret(this, 'api-key', "The key of Khichdi's API");
      shareSecret(lambda, 'KHICHDI_API_KEY_SECRET', this.key);
    }

    const stage = addGateway(this, {
      lambda,
      routeKey: HttpRouteKey.DEFAULT,
      rate: apiRate,
      openBecause: 'The function checks the API key before any work, and the page has to load without one.',
    });
    this.url = stage.url;
    // The function answers its own faults with a 500, so Lambda counts no error for them.
    alarms.add(
      'ApiErrors',
      stage.metricServerError({ statistic: 'Sum' }),
      5,
      "The API is answering with server errors. See its function's log, and Lambda's concurrency quota.",
    );
  }
}

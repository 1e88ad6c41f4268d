import { HttpMethod, HttpRouteKey } from 'aws-cdk-lib/aws-apigatewayv2';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { Construct } from 'constructs';
import { METRICS_NAMESPACE } from '../functions/shared/telemetry.ts';
import { addFunction } from './function.ts';
import { addGateway, GATEWAY_TIMEOUT_SECONDS } from './gateway.ts';
import type { SharedParts } from './parts.ts';
import { addSecret, type SecretReference, shareSecret } from './secrets.ts';

/** As many messages a second as Telegram lets a bot send. */
const WEBHOOK_RATE = 30;

/**
 * The bot's webhook, which refuses everyone until `npm run bot:setup` has put a token in its secret. It has a gateway
 * of its own, so a flood on the API cannot throttle it, and its ordinary 503s do not set off the API's alarm.
 */
export class Telegram extends Construct {
  readonly url: string;
  readonly secret: SecretReference;

  constructor(scope: Construct, id: string, { settings, own, lookups, alarms }: SharedParts) {
    super(scope, id);
    const lambda = addFunction(this, {
      name: 'telegram',
      description: "Khichdi's Telegram webhook",
      // More memory brings more of a core, which an uploaded file needs to be done in time.
      memoryMb: 1024,
      timeoutSeconds: GATEWAY_TIMEOUT_SECONDS,
      own,
      environment: settings.botVariables,
    });
    lookups.shareWith(lambda);
    this.secret = addSecret(this, 'telegram', "The token of Khichdi's bot, once npm run bot:setup has stored it");
    shareSecret(lambda, 'KHICHDI_TELEGRAM_SECRET', this.secret);

    const stage = addGateway(this, {
      lambda,
      routeKey: HttpRouteKey.with('/telegram', HttpMethod.POST),
      rate: WEBHOOK_RATE,
      openBecause: "Telegram cannot sign requests. The function checks the webhook's secret before any work.",
    });
    this.url = `${stage.url}telegram`;
    const dimensionsMap = { service: 'telegram' };
    alarms.add(
      'BotDropped',
      new Metric({ namespace: METRICS_NAMESPACE, metricName: 'Dropped', dimensionsMap, statistic: 'Sum' }),
      1,
      "The bot gave up on a message. See its function's log.",
    );
    alarms.add('BotCrashes', lambda.metricErrors(), 3, "The bot's function is crashing or timing out. See its log.");
  }
}

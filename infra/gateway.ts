import { Stack } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  HttpApi,
  HttpRoute,
  type HttpRouteKey,
  type HttpStage,
  LogGroupLogDestination,
} from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { acknowledge } from './acknowledge.ts';
import { addLogGroup } from './function.ts';

/** API Gateway waits 30 seconds for an answer. */
export const GATEWAY_TIMEOUT_SECONDS = 29;

export interface GatewayOptions {
  readonly lambda: IFunction;
  readonly routeKey: HttpRouteKey;
  /** Requests a second. Twice as many may come in a burst. */
  readonly rate: number;
  /** Why the gateway itself lets every caller through. */
  readonly openBecause: string;
}

// No path, query, header or address: any of them may hold a user's text or identity.
const ACCESS_LOG = {
  requestId: '$context.requestId',
  time: '$context.requestTime',
  method: '$context.httpMethod',
  status: '$context.status',
  latencyMs: '$context.responseLatency',
  error: '$context.error.responseType',
};

/** A throttled HTTP API in front of one function. */
export function addGateway(scope: Construct, { lambda, routeKey, rate, openBecause }: GatewayOptions): HttpStage {
  const apiName = `${Stack.of(scope).stackName}-${scope.node.id}`;
  const httpApi = new HttpApi(scope, 'Gateway', { apiName, createDefaultStage: false });
  const integration = new HttpLambdaIntegration('Lambda', lambda);
  acknowledge(new HttpRoute(scope, 'Route', { httpApi, routeKey, integration }), 'APIG4', openBecause);
  return httpApi.addStage('Stage', {
    autoDeploy: true,
    throttle: { rateLimit: rate, burstLimit: Math.min(2 * rate, 5000) },
    accessLogSettings: {
      destination: new LogGroupLogDestination(addLogGroup(scope, 'AccessLogs')),
      format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
    },
  });
}

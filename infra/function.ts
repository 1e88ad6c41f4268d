import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import { type BundleOptions, bundleFunctions, type FunctionName, handlerName } from '../functions/bundle.ts';
import { acknowledge } from './acknowledge.ts';

/** The operator's own weights and names, which go into every bundle. */
export type OwnModels = Pick<BundleOptions, 'weights' | 'names'>;

export interface FunctionOptions {
  readonly name: FunctionName;
  readonly description: string;
  readonly memoryMb: number;
  readonly timeoutSeconds: number;
  readonly own: OwnModels;
  readonly environment: Readonly<Record<string, string>>;
}

export function addLogGroup(scope: Construct, id: string): LogGroup {
  return new LogGroup(scope, id, { retention: RetentionDays.ONE_MONTH, removalPolicy: RemovalPolicy.DESTROY });
}

/** A function with its own bundle, and a role that may do nothing but write to its own log. */
export function addFunction(scope: Construct, options: FunctionOptions): LambdaFunction {
  const { name, description, memoryMb, timeoutSeconds, own, environment } = options;
  const logGroup = addLogGroup(scope, 'Logs');
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logGroup.grantWrite(role);
  const folder = mkdtempSync(join(tmpdir(), 'khichdi-bundle-'));
  try {
    bundleFunctions({ folder, functions: [name], ...own });
    const lambda = new LambdaFunction(scope, 'Function', {
      description,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(folder),
      handler: handlerName(name),
      memorySize: memoryMb,
      timeout: Duration.seconds(timeoutSeconds),
      environment,
      role,
      logGroup,
    });
    acknowledge(lambda, 'L1', 'Node 24 is the newest runtime that the bundles are tested on.');
    return lambda;
  } finally {
    // The function has copied it into cdk.out.
    rmSync(folder, { recursive: true, force: true });
  }
}

export function allow(lambda: LambdaFunction, actions: readonly string[], ...resources: string[]): void {
  lambda.addToRolePolicy(new PolicyStatement({ actions: [...actions], resources }));
}

import { Validations } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

/** Sets aside one of cdk-nag's AWS Solutions rules, for this construct and those inside it. */
export function acknowledge(scope: Construct, rule: string, reason: string): void {
  Validations.of(scope).acknowledge({ id: `AwsSolutions-${rule}`, reason });
}

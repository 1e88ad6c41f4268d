import { ArnFormat, Stack } from 'aws-cdk-lib';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Construct } from 'constructs';
import { acknowledge } from './acknowledge.ts';
import { allow } from './function.ts';

export interface SecretReference {
  /** What a client asks Secrets Manager for. */
  readonly id: string;
  /** What a policy names. */
  readonly arn: string;
}

export const existingSecret = (arn: string): SecretReference => ({ id: arn, arn });

/** A secret named `STACK/name`, with a random value that CloudFormation makes once and no template ever holds. */
export function addSecret(scope: Construct, name: string, description: string): SecretReference {
  const stack = Stack.of(scope);
  const id = `${stack.stackName}/${name}`;
  const generateSecretString = { passwordLength: 40, excludePunctuation: true };
  const secret = new Secret(scope, 'Secret', { secretName: id, description, generateSecretString });
  acknowledge(secret, 'SMG4', 'Its other holders are outside AWS, so a scheduled change would lock them out.');
  // Secrets Manager ends an ARN with six random characters.
  const resourceName = `${id}-??????`;
  const arnFormat = ArnFormat.COLON_RESOURCE_NAME;
  return { id, arn: stack.formatArn({ service: 'secretsmanager', resource: 'secret', resourceName, arnFormat }) };
}

/** Lets a function read a secret, and tells it which in `variable`. */
export function shareSecret(lambda: LambdaFunction, variable: string, { id, arn }: SecretReference): void {
  lambda.addEnvironment(variable, id);
  allow(lambda, ['secretsmanager:GetSecretValue'], arn);
}

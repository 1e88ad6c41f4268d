import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, type Stack } from 'aws-cdk-lib';
import { addKhichdi } from '../../infra/stack.ts';

export const secretArn = (name: string) => `arn:aws:secretsmanager:ap-south-1:123456789012:secret:${name}-a1B2c3`;

/** Synthesizes the stack into a temporary folder, with cdk.json's context and these settings. cdk-nag may reject. */
export async function synthesize(settings = {}, change?: (stack: Stack) => void) {
  const { context } = JSON.parse(readFileSync(new URL('../../cdk.json', import.meta.url), 'utf8'));
  const flags = Object.fromEntries(Object.entries(context).filter(([name]) => name.startsWith('@')));
  const outdir = mkdtempSync(join(tmpdir(), 'khichdi-cdk-'));
  const remove = () => rmSync(outdir, { recursive: true, force: true });
  try {
    const app = new App({ outdir, context: { ...flags, ...settings } });
    const stack = await addKhichdi(app);
    change?.(stack);
    return { ...describeTemplate(app.synth().getStackByName(stack.stackName).template, outdir), outdir, remove };
  } catch (error) {
    remove();
    throw error;
  }
}

export type Synthesized = Awaited<ReturnType<typeof synthesize>>;

function describeTemplate(template, outdir: string) {
  const resources: [string, { Type: string; Properties }][] = Object.entries(template.Resources);
  /** The resources of a type, or those of them in one part of the stack, with their properties brought to the top. */
  const all = (type: string, part = '') =>
    resources
      .filter(([id, { Type }]) => Type === `AWS::${type}` && id.startsWith(part))
      .map(([id, { Properties, ...rest }]) => ({ id, ...rest, ...Properties }));
  function one(type: string, part = '') {
    const found = all(type, part);
    if (found.length !== 1) throw new Error(`There are ${found.length} of ${type} in "${part}".`);
    return found[0];
  }
  return {
    all,
    one,
    text: JSON.stringify(template),
    outputs: Object.fromEntries(Object.keys(template.Outputs).map((key) => [key, plain(template.Outputs[key].Value)])),
    variables: (part: string) => one('Lambda::Function', part).Environment.Variables,
    /** Every `action on resource` that a part's role is allowed. */
    grants: (part: string): string[] =>
      one('IAM::Policy', part)
        .PolicyDocument.Statement.flatMap(({ Action, Resource }) =>
          [Action].flat().flatMap((action) => [Resource].flat().map((resource) => `${action} on ${plain(resource)}`)),
        )
        .sort(),
    bundle: (part: string) => join(outdir, `asset.${one('Lambda::Function', part).Code.S3Key.replace('.zip', '')}`),
  };
}

/** A template's value as text, with `<Name>` for each reference. */
export function plain(value): string {
  if (typeof value === 'string') return value;
  if (value['Fn::Join']) return value['Fn::Join'][1].map(plain).join('');
  return `<${(value.Ref ?? value['Fn::GetAtt'][0]).replace(/^AWS::|[\dA-F]{8}$/, '')}>`;
}

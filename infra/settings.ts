import { z } from 'zod';
import { botSettings } from '../bot/settings.ts';
import { parseOrigins } from '../functions/http/access.ts';
import { linkerSettings, translatorSettings } from '../lookup/settings.ts';
import { KhichdiError } from '../models/errors.ts';
import { checkSettings, variableName } from '../store/settings.ts';

/** CDK's context: cdk.json, cdk.context.json and each `-c name=value`. */
export type Context = Readonly<Record<string, unknown>>;

function wholeNumber(least: number, most: number): z.ZodCoercedNumber<number> {
  const message = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number<number>(message).int(message).min(least, message).max(most, message);
}

// Never a bare name: a key that was pasted here by mistake would pass for one, and end up in the template.
const secretArn = z
  .string()
  .regex(
    /^arn:[\w-]+:secretsmanager:[\w-]+:\d{12}:secret:[\w/+=.@-]+-[a-zA-Z\d]{6}$/,
    'must be the full ARN of a secret in Secrets Manager, not its name or its value',
  );

const stackSettings = z.object({
  stackName: z
    .string()
    .regex(/^[a-z][a-z\d-]{0,39}$/i, 'must be up to 40 letters, digits and hyphens, a letter first')
    .default('Khichdi'),
  public: z.stringbool('must be true or false').default(false),
  corsOrigins: z
    .string()
    .transform((list) => parseOrigins(list).join(','))
    .optional(),
  apiRate: wholeNumber(1, 5000).default(50),
  apiKeySecret: secretArn.optional(),
  serpapiKeySecret: secretArn.optional(),
  googleKeySecret: secretArn.optional(),
  weights: z.string().optional(),
  names: z.string().optional(),
  alarmEmail: z.email('must be an e-mail address').optional(),
  bulkConcurrency: wholeNumber(2, 1000).optional(),
});

// The functions read these for themselves. Checking them here makes a mistake stop the deploy, and not a function.
const lookupSettings = z.object({
  ...linkerSettings.omit({ serpapiKey: true }).shape,
  ...translatorSettings.omit({ googleKey: true }).shape,
});

export const SETTING_NAMES = [stackSettings, lookupSettings, botSettings].flatMap(({ shape }) => Object.keys(shape));

export type Variables = Readonly<Record<string, string>>;

export interface Settings extends z.output<typeof stackSettings> {
  readonly usesAmazonTranslate: boolean;
  readonly lookupVariables: Variables;
  readonly botVariables: Variables;
}

export function readStackSettings(context: Context): Settings {
  const given = givenSettings(context);
  return {
    ...checkSettings(stackSettings, given),
    usesAmazonTranslate: 'amazonRegion' in given,
    lookupVariables: asVariables(lookupSettings, given),
    botVariables: asVariables(botSettings, given),
  };
}

/** Each setting as text, which is how `-c` gives it. CDK's own entries all have punctuation in their names. */
function givenSettings(context: Context): Record<string, string> {
  const entries = Object.entries(context).filter(([name]) => /^\w+$/.test(name));
  const unknown = entries.find(([name]) => !SETTING_NAMES.includes(name))?.[0];
  if (unknown !== undefined) {
    throw new KhichdiError('BAD_SETTING', {
      problem: `There is no setting ${unknown}.`,
      remedy: `Remove it from CDK's context, or use one of ${SETTING_NAMES.join(', ')}.`,
      field: unknown,
    });
  }
  // An empty list is not "unset": as an allow-list, that would let everyone in.
  const set = entries.filter(([, value]) => value !== '' && value !== null);
  return Object.fromEntries(set.map(([name, value]) => [name, asText(value)]));
}

function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join(',');
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
}

function asVariables(schema: z.ZodObject, given: Record<string, string>): Variables {
  checkSettings(schema, given);
  const own = Object.entries(given).filter(([name]) => name in schema.shape);
  return Object.fromEntries(own.map(([name, value]) => [variableName(name), value]));
}

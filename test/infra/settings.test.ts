import { expect, test } from 'vitest';
import { readStackSettings } from '../../infra/settings.ts';

test('a setting means the same from cdk.json as from -c', () => {
  const typed = { public: true, apiRate: 20, botUsers: ['@asha', 101], botFilesAnHour: 3 };
  const text = { public: 'true', apiRate: ' 20 ', botUsers: '@asha,101', botFilesAnHour: '3' };
  expect(readStackSettings(typed)).toEqual(readStackSettings(text));
  expect(readStackSettings(text)).toMatchObject({
    public: true,
    apiRate: 20,
    botVariables: { KHICHDI_BOT_USERS: '@asha,101', KHICHDI_BOT_FILES_AN_HOUR: '3' },
  });
});

test.each([false, 'false', 'no', '0', '', null])('public=%j keeps the key', (value) => {
  expect(readStackSettings({ public: value }).public).toBe(false);
});

test("empty settings and CDK's own entries are passed over", () => {
  const context = { names: '', alarmEmail: null, 'aws:cdk:enable-path-metadata': true, 'cli-telemetry': false };
  expect(readStackSettings(context)).toEqual(readStackSettings({}));
});

test.each([
  ['botUser', '@asha'],
  ['botUsers', 'Asha Rao!'],
  ['botUsers', []],
  ['public', 'maybe'],
  ['apiRate', '0'],
  ['bulkConcurrency', 1],
  ['stackName', 'my stack'],
  ['alarmEmail', 'ops'],
  ['wikipediaContact', 'me'],
  ['wikipediaUrl', 'http://wiki.example.org/api.php'],
  ['amazonRegion', 'Mumbai'],
])('%s=%j stops the deploy, by name', (field, value) => {
  expect(() => readStackSettings({ [field]: value })).toThrow(expect.objectContaining({ code: 'BAD_SETTING', field }));
});

test('a bad origin stops the deploy', () => {
  expect(() => readStackSettings({ corsOrigins: 'app.example.org' })).toThrow('is not an origin');
});

test.each(['apiKeySecret', 'serpapiKeySecret', 'googleKeySecret', 'serpapiKey', 'googleKey'])(
  'a key pasted as %s is refused, and not repeated',
  (field) => {
    expect(() => readStackSettings({ [field]: 'f00dfeed0123' })).toThrow(
      expect.objectContaining({ field, message: expect.not.stringContaining('f00dfeed0123') }),
    );
  },
);

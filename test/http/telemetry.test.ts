import { afterEach, expect, test, vi } from 'vitest';
import { createTelemetry } from '../../functions/shared/telemetry.ts';

afterEach(() => vi.restoreAllMocks());

test('an error is logged with its place and cause, and none of its words', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const cause = Object.assign(new Error('https://host/?key=hunter2'), { code: 'ECONNRESET', body: 'gupt baat' });
  createTelemetry('api').log('request', { status: 500 }, new TypeError('gupt baat\n    at gupt baat', { cause }));
  const line = String(write.mock.calls[0][0]);
  expect(line).not.toMatch(/gupt|hunter2/);
  const { level, error } = JSON.parse(line);
  expect(level).toBe('ERROR');
  expect(error).toMatchObject({ name: 'TypeError', cause: { code: 'ECONNRESET' } });
  expect(error.frames[0]).toContain('telemetry.test.ts');
});

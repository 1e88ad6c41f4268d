import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { FAKE_AWS_ENV } from './aws-env.ts';

/** The path of a program that .ci/install-aws-tools installs. */
export function awsTool(path: string) {
  const full = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'khichdi-aws-tools', path);
  if (!existsSync(full)) throw new Error(`${full} is missing. Run .ci/install-aws-tools.`);
  return full;
}

/** Sends every AWS client to `url`, with a dummy account. */
export function awsEnvironment(url: string) {
  return { ...FAKE_AWS_ENV, AWS_ENDPOINT_URL: url, AWS_ENDPOINT_URL_S3: url };
}

/** An empty AWS on loopback. `client` configures an SDK client for it, and `env` a child process. */
export async function startMoto() {
  const child = spawn(awsTool('moto/bin/moto_server'), ['-H', '127.0.0.1', '-p', '0'], {
    env: { MOTO_IAM_LOAD_MANAGED_POLICIES: 'true', AWS_EC2_METADATA_DISABLED: 'true', TZ: 'UTC' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(child, 'close');
  let port: string | undefined;
  for await (const line of createInterface(child.stderr)) {
    port = /Running on http:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (port !== undefined) break;
  }
  if (port === undefined) throw new Error('moto did not start.');
  child.stderr.resume();
  const url = `http://127.0.0.1:${port}`;
  const credentials = { accessKeyId: 'test', secretAccessKey: 'test' };
  return {
    url,
    env: awsEnvironment(url),
    client: { endpoint: url, region: FAKE_AWS_ENV.AWS_REGION, credentials },
    async stop(this: void) {
      child.kill('SIGKILL');
      await ended;
    },
  };
}

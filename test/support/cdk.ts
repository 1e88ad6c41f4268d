import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { awsEnvironment } from './aws-tools.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs the CDK command at the project's root, against the AWS at `url` alone. All that it writes goes in `folder`. */
export async function cdk(args: string[], { url, folder }: { url: string; folder: string }, env = {}) {
  const command = join(ROOT, 'node_modules/aws-cdk/bin/cdk');
  const child = spawn(process.execPath, [command, ...args, '--no-notices', '--output', join(folder, 'cdk.out')], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...env,
      // moto takes any other host in a template's address for the name of a bucket.
      ...awsEnvironment(url.replace('127.0.0.1', 'localhost')),
      PATH: dirname(process.execPath) + delimiter + process.env.PATH,
      HOME: folder,
      CDK_HOME: folder,
      CDK_S3_FORCE_PATH_STYLE: '1',
      CDK_DISABLE_CLI_TELEMETRY: 'true',
      CDK_DISABLE_VERSION_CHECK: '1',
    },
  });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { output: stdout + stderr, status };
}

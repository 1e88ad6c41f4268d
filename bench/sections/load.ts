import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import type { Section } from '../bench.ts';
import { JSON_TYPE, startServe } from '../doors/api.ts';
import { median, repeat } from '../measure.ts';
import { type Server, startServer, watchMemory } from '../processes.ts';
import { FLAT, type Target } from '../report.ts';
import { PROGRAMS } from '../workspace.ts';

const CONNECTIONS = 50;
const POSTS_A_CONNECTION = 100;

interface Outcome {
  readonly aSecond: number;
  readonly slowMs: number;
  readonly errors: number;
}

/** Single posts from every connection at once. Each has its own, so the server does not meet one post over and over. */
async function load({ url }: Server, posts: readonly string[], duration: number): Promise<Outcome> {
  let next = 0;
  const nextRequest = (): autocannon.Request => ({
    method: 'POST',
    path: '/v1/annotate',
    headers: JSON_TYPE,
    body: JSON.stringify({ text: posts[next++ % posts.length] }),
  });
  const result = await autocannon({
    url,
    duration,
    connections: CONNECTIONS,
    setupClient: (client) => client.setRequests(Array.from({ length: POSTS_A_CONNECTION }, nextRequest)),
  });
  return { aSecond: result.requests.average, slowMs: result.latency.p99, errors: result.errors + result.non2xx };
}

export const underLoad: Section = async ({ texts: { posts }, scaled, full, leaveOut }) => {
  const rows: (string | number)[][] = [];
  async function measure(name: string, server: Server, seconds: number): Promise<Outcome> {
    const outcome = await load(server, posts.timed, seconds);
    rows.push([name, seconds, outcome.aSecond, outcome.slowMs, outcome.errors]);
    return outcome;
  }
  async function warmAndMeasure(name: string, server: Server): Promise<Outcome> {
    await load(server, posts.warm, scaled(3));
    return measure(name, server, scaled(5));
  }

  const empty = await startServer([PROGRAMS.emptyRoute]);
  const floor = await warmAndMeasure('An empty Hono JSON route', empty);
  await empty.stop();
  const memory = watchMemory();
  const server = await startServe(memory.env);
  const measured = (await warmAndMeasure('`khichdi serve`', server)).aSecond / floor.aSecond;
  const targets: Target[] = [
    { name: 'Single messages ÷ an empty Hono route, requests/s', measured, unit: '×', atLeast: 0.5 },
  ];

  if (full) {
    const seconds = scaled(60, 6);
    const sample = async (): Promise<number> => (await Promise.all([memory.read(), sleep(1000)]))[0].nowMb;
    const [{ errors }, sizes] = await Promise.all([
      measure('`khichdi serve`', server, seconds),
      repeat(seconds, sample),
    ]);
    const third = Math.round(seconds / 3);
    const growth = median(sizes.slice(-third)) / median(sizes.slice(0, third));
    targets.push(
      { name: `Errors in ${seconds} s at ${CONNECTIONS} connections`, measured: errors, unit: '', atMost: 0 },
      { name: "The server's memory in the last third of that ÷ the first", measured: growth, unit: '×', atMost: FLAT },
    );
  } else leaveOut('60 s of load on the server: pass --full');
  await server.stop();
  const columns = ['Server', 'Seconds', 'Requests/s', '99th percentile, ms', 'Errors'];
  return { table: { title: `Single messages at ${CONNECTIONS} connections`, columns, rows }, targets };
};

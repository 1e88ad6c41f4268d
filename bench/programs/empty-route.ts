// The floor for HTTP: Hono on the same server, answering with JSON and doing nothing else.
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

const { fetch } = new Hono().post('*', (c) => c.json({}));
serve({ fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => console.error(`http://127.0.0.1:${port}`));

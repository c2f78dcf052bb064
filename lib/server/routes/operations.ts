import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { packageFile } from '@/lib/core/package-files';
import { PlainText } from '../http';
import { expectVisit } from '../pages';
import { type Call, type Routes, serverRoute } from './route';

export const OPERATION_ROUTES: Routes<Call> = {
  'GET health': serverRoute(
    { summary: 'Whether the server has started', answer: () => z.object({ status: z.literal('ok') }) },
    ({ service }) => service.ping().then(() => ({ status: 'ok' as const })),
  ),
  'GET ready': serverRoute(
    {
      summary: 'Whether to send it traffic',
      description: 'It answers 503 while the server stops, and when the database takes over five seconds.',
      answer: () => z.object({ status: z.literal('ready') }),
    },
    ({ service, monitor }) => monitor.checkReady(service).then(() => ({ status: 'ready' as const })),
  ),
  'GET metrics': serverRoute(
    { summary: "This process's metrics, for Prometheus", answer: 'text/plain' },
    async ({ service, monitor }) => new PlainText('text/plain; version=0.0.4', await monitor.scrape(service)),
  ),
  'GET openapi.json': serverRoute(
    { summary: 'This document', answer: 'application/json' },
    async () => new PlainText('application/json', await readFile(packageFile('dist', 'openapi.json'), 'utf8')),
  ),
  'POST tickets': serverRoute(
    { summary: 'Make a link that signs a browser in', answer: () => z.object({ link: z.string() }), internal: true },
    async ({ gate }) => {
      expectVisit();
      return { link: gate.browserLink() };
    },
  ),
};

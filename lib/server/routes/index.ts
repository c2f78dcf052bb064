import { FEATURE_TOPICS } from './features';
import { INTAKE_ROUTES } from './intake';
import { OPERATION_ROUTES } from './operations';
import type { Call, Routes } from './route';

export const API_PREFIX = '/api/v1/';

export const routeKey = (method: string | undefined, path: string): string =>
  `${method === 'HEAD' ? 'GET' : method} ${path.slice(API_PREFIX.length)}`;

export const ROUTES_BY_TOPIC: Record<string, Routes<Call>> = {
  ...FEATURE_TOPICS,
  Intake: INTAKE_ROUTES,
  Operations: OPERATION_ROUTES,
};

export const ROUTES = new Map(Object.values(ROUTES_BY_TOPIC).flatMap((routes) => Object.entries(routes)));

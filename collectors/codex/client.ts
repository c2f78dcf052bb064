import type { Client } from '../client';
import { files } from './format';
import { hooks } from './hooks';
import { telemetry } from './telemetry';
import { CLIENT } from './threads';

export const codex: Client = { name: CLIENT, files, hooks, telemetry };

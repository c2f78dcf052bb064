import type { Client } from '../client';
import { files } from './format';
import { hooks } from './hooks';
import { CLIENT } from './sessions';
import { telemetry } from './telemetry';

export const gemini: Client = { name: CLIENT, files, telemetry, hooks };

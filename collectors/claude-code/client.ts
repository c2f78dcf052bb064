import type { Client } from '../client';
import { files } from './format';
import { hooks } from './hooks';
import { telemetry } from './telemetry';
import { CLIENT } from './transcript';

export const claudeCode: Client = { name: CLIENT, files, telemetry, hooks };

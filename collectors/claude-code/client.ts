import type { Client } from '../client';
import { files } from './format';
import { CLIENT } from './transcript';

export const claudeCode: Client = { name: CLIENT, files };

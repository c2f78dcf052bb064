import type { Client } from '../client';

export const codex: Client = { name: 'codex' };

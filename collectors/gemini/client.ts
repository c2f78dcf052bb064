import type { Client } from '../client';

export const gemini: Client = { name: 'gemini' };

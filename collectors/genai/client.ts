import type { Client } from '../client';

export const homeMade: Client = { name: 'home-made' };

import fc from 'fast-check';
import { afterAll } from 'vitest';
import { cleanUp } from './scratch';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20270102) });
afterAll(cleanUp);

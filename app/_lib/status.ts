import { connection } from 'next/server';
import { cache } from 'react';
import type { Status } from '@/lib/core/answers';
import { sharedReader } from '@/lib/core/reader';

/** Read once per request. `connection` keeps the build, which has no database, from getting here. */
export const loadStatus: () => Promise<Status> = cache(async () => {
  await connection();
  return sharedReader().status();
});

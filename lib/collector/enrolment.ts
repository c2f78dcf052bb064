import { z } from 'zod';
import { UserError } from '@/lib/core/errors';
import { enrolmentIn } from '@/lib/installation/collector-places';
import { readJson, writeJson } from './stored';

const enrolmentSchema = z.object({
  server: z.url(),
  key: z.string(),
  machine: z.string(),
  /** Whom a shared key's data is put down to. */
  sender: z.object({ person: z.string().nullable(), personAssumed: z.boolean().optional() }),
  /** Where the clients keep their history. A hook or a service may start us without the variables that say so. */
  roots: z.array(z.string()),
  /** Where the clients' telemetry is taken, on loopback. */
  port: z.int(),
  enrolledAt: z.int(),
});
export type Enrolment = z.infer<typeof enrolmentSchema>;

export const readEnrolment = (folder: string): Enrolment | undefined =>
  enrolmentSchema.safeParse(readJson(enrolmentIn(folder))).data;

export function requireEnrolment(folder: string): Enrolment {
  const enrolment = readEnrolment(folder);
  if (enrolment) return enrolment;
  throw new UserError(
    'This machine is not enrolled, so it has no key. Run the "harnessmeter connect --server" command from your Account page.',
  );
}

export const saveEnrolment = (folder: string, enrolment: Enrolment): void => writeJson(enrolmentIn(folder), enrolment);

/** False once `disconnect` or another `connect --server` has run. */
export const stillHolds = (folder: string, { enrolledAt }: Enrolment): boolean =>
  readEnrolment(folder)?.enrolledAt === enrolledAt;

export const receiverUrl = ({ port }: Enrolment): string => `http://127.0.0.1:${port}`;

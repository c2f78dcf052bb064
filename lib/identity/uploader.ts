import type { Principal } from '@/lib/core/access';
import type { Collector } from '@/lib/core/protocol';
import { hashOf } from '@/lib/members/secrets';

/** Somebody who sends with a key. The operator is no uploader, and is believed. */
export interface Uploader {
  key: { id: string; name: string };
  /** Null for a shared key. */
  person: string | null;
  machine: { id: string; name: string; version: string | null };
  /** The number of the collector's upload in hand. */
  upload?: number;
  /** Only a hello tells. */
  waitingProjects?: number;
}

/** A short id that only the owner's own names lead to. */
export const idWithin = (owner: string, name: string): string => hashOf(JSON.stringify([owner, name])).slice(0, 24);

/** Clients that send by themselves name no machine, so their key stands for one. */
export function uploaderOf({ key, user }: Principal, collector?: Collector): Uploader | undefined {
  if (!key) return undefined;
  const machine = collector
    ? { id: machineOf(user, collector.machine), name: collector.machineName, version: collector.version }
    : { id: idWithin(key.id, ''), name: key.name, version: null };
  return { key: { id: key.id, name: key.name }, person: user?.person ?? null, machine, upload: collector?.upload };
}

/** It outlasts a change of key, and nobody can name another person's machine, or the server's. */
export const machineOf = (user: Pick<Uploader, 'person'> | null, named: string): string =>
  idWithin(user?.person ?? '', named);

/** As the audit log names it. */
export const actorOf = ({ key }: Uploader): string => `key "${key.name}"`;

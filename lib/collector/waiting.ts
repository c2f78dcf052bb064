// Facts from hooks and telemetry cannot be read again, so they wait here, by session, until they may leave and can.
import fs from 'node:fs';
import path from 'node:path';
import { parseJson } from '@/collectors/fields';
import { groupBy } from '@/lib/core/collections';
import { DAY_MS } from '@/lib/core/durations';
import { FactSet } from '@/lib/core/fact-set';
import type { Facts } from '@/lib/core/facts';
import { MOST_UPLOAD_FACTS, tolerantUploadSchema, type Upload } from '@/lib/core/protocol';
import type { Outbox } from './outbox';
import { ifPresent } from './stored';
import { sessionKey, sessionsIn } from './whereabouts';

/** As long as Claude Code keeps a transcript. */
const HELD_MS = 30 * DAY_MS;
const MOST_BYTES = 256 * 2 ** 20;
const MOST_FILES = 20_000;
/** About `MOST_UPLOAD_FACTS`. */
const FULL_FILE_BYTES = 400 * MOST_UPLOAD_FACTS;

/** One export can cover several sessions. Of the facts that name none, each gets those that its own refer to. */
function shareOf(facts: Facts, session: string): Partial<Facts> {
  const entries = Object.entries<object[]>(facts).map(([kind, rows]) => [
    kind,
    rows.filter((row) => 'session' in row && row.session === session),
  ]);
  const own: Facts = Object.fromEntries(entries);
  const named = new Set([...own.requests.map(({ setup }) => setup), ...own.loads.map(({ listing }) => listing)]);
  const isNamed = ({ id }: { id: string }): boolean => named.has(id);
  return { ...own, setups: facts.setups.filter(isNamed), listings: facts.listings.filter(isNamed) };
}

const keyIn = (fileName: string): string => fileName.split('.')[0] as string;

export class Waiting {
  readonly #folder: string;
  /** By session, the file that is added to. One that is being sent is not. */
  readonly #open = new Map<string, { file: string; bytes: number }>();
  #made = 0;

  constructor(folder: string) {
    this.#folder = path.join(folder, 'waiting');
  }

  #append(key: string, entry: object): void {
    let open = this.#open.get(key);
    if (!open || open.bytes > FULL_FILE_BYTES) {
      this.#made += 1;
      open = { file: path.join(this.#folder, `${key}.${Date.now()}-${this.#made}.jsonl`), bytes: 0 };
      this.#open.set(key, open);
    }
    // The line break comes first, so that a line cut short by a full disk spoils no other.
    const line = `\n${JSON.stringify(entry, (_, value) => (Array.isArray(value) && !value.length ? undefined : value))}`;
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    fs.appendFileSync(open.file, line, { mode: 0o600 });
    open.bytes += line.length;
  }

  /** What names no session at all belongs to no approved project, and is dropped. */
  add({ facts, receipts }: Upload): void {
    const sessions = sessionsIn(facts);
    for (const session of sessions) {
      this.#append(sessionKey(session), sessions.size === 1 ? { facts, receipts } : { facts: shareOf(facts, session) });
    }
  }

  #names(): string[] {
    return ifPresent(() => fs.readdirSync(this.#folder)) ?? [];
  }

  async send(outbox: Outbox, mayLeave: (key: string) => boolean): Promise<void> {
    for (const [key, names] of groupBy(this.#names(), keyIn)) {
      if (!mayLeave(key)) continue;
      this.#open.delete(key);
      for (const file of names.map((name) => path.join(this.#folder, name))) {
        const lines = fs.readFileSync(file, 'utf8').split('\n');
        // For one damaged line, the server would refuse this upload and all that wait behind it.
        const entries = lines.flatMap((line) => tolerantUploadSchema.safeParse(parseJson(line)).data ?? []);
        const merged = new FactSet();
        for (const { facts } of entries) merged.addAll(facts);
        const receipts = entries.flatMap((entry) => entry.receipts ?? []);
        await outbox.add({ sessions: [key], facts: merged.take(), receipts, onAcknowledged: () => fs.rmSync(file) });
      }
    }
    await outbox.flush();
  }

  /** What may leave does not expire, and is the last to go when there is too much. */
  trim(mayLeave: (key: string) => boolean): void {
    const files = this.#names().map((name) => {
      const { size, mtimeMs } = fs.statSync(path.join(this.#folder, name));
      return { name, size, mtimeMs, held: !mayLeave(keyIn(name)) };
    });
    let bytes = 0;
    files.sort((a, b) => Number(a.held) - Number(b.held) || b.mtimeMs - a.mtimeMs);
    for (const [index, { name, size, mtimeMs, held }] of files.entries()) {
      bytes += size;
      const expired = held && Date.now() - mtimeMs > HELD_MS;
      if (expired || bytes > MOST_BYTES || index >= MOST_FILES) fs.rmSync(path.join(this.#folder, name));
    }
  }
}

// The clients' session files. Each is first read only to learn its projects, and is sent once they are all approved.
import path from 'node:path';
import { setImmediate as pause } from 'node:timers/promises';
import { READER_VERSION } from '@/collectors/clients';
import { findRepository } from '@/collectors/repositories';
import { readNote } from '@/collectors/runtime/notes';
import { readFile } from '@/collectors/runtime/read-file';
import { scanRoots } from '@/collectors/runtime/scan';
import type { ImportProgress } from '@/lib/core/answers';
import type { Checkpoint, FileStamp, Receipt } from '@/lib/core/batch';
import { sumOf } from '@/lib/core/collections';
import { FactSet } from '@/lib/core/fact-set';
import type { Facts } from '@/lib/core/facts';
import { MOST_UPLOAD_FACTS } from '@/lib/core/protocol';
import type { Choices } from './choices';
import type { Enrolment } from './enrolment';
import type { Outbox } from './outbox';
import { Shelf } from './stored';
import type { Whereabouts } from './whereabouts';

const SAVE_EVERY_MS = 5000;

interface FileRecord {
  sessions: string[];
  /** The stamp that it had when its sessions were looked for. */
  surveyed: string;
  /** How far the server has acknowledged it, and under which `resendAt`. */
  sent?: { checkpoint: Checkpoint; resendAt: number };
}

export interface Watching {
  signal?: AbortSignal;
  onProgress?(progress: ImportProgress): void;
}

const stampOf = ({ sizeBytes, modifiedAt }: FileStamp, readerVersion = READER_VERSION): string =>
  `${sizeBytes} ${modifiedAt} ${readerVersion}`;

/** The lines read since the last checkpoint, for the server's Sources page. */
function receiptsOf({ client, lines, skipped }: Checkpoint, before?: Checkpoint): Receipt[] {
  const counts = Object.entries(skipped).map(
    ([reason, all]) => [reason, all - (before?.skipped[reason] ?? 0)] as const,
  );
  return [['', lines - (before?.lines ?? 0)] as const, ...counts].flatMap(([reason, records]) =>
    client && records > 0 ? { client, channel: 'files' as const, reason, records } : [],
  );
}

export class History {
  readonly #records: Shelf<FileRecord>;
  readonly #enrolment: Enrolment;
  readonly #whereabouts: Whereabouts;
  readonly #watching: Watching;
  #files: FileStamp[] = [];
  #savedAt = performance.now();

  constructor(folder: string, enrolment: Enrolment, whereabouts: Whereabouts, watching: Watching) {
    this.#records = new Shelf(path.join(folder, 'files'));
    this.#enrolment = enrolment;
    this.#whereabouts = whereabouts;
    this.#watching = watching;
  }

  /** Gives the facts up to each checkpoint, with all the sessions that the file has named so far. */
  async *#read(file: FileStamp, from?: Checkpoint): AsyncGenerator<[Facts, Checkpoint, FileRecord]> {
    const facts = new FactSet();
    const { noteFolder } = this.#whereabouts;
    const context = { ...this.#enrolment.sender, path: file.path, facts, findRepository, readNote, noteFolder };
    const take = (checkpoint: Checkpoint): [Facts, Checkpoint, FileRecord] => {
      const [taken, known] = [facts.take(), this.#records.get(file.path)];
      const sessions = new Set([...(known?.sessions ?? []), ...this.#whereabouts.noteFacts(taken, file.modifiedAt)]);
      const record = { surveyed: '', ...known, sessions: [...sessions] };
      this.#records.set(file.path, record);
      return [taken, checkpoint, record];
    };
    let latest: Checkpoint | undefined;
    for (latest of readFile({ ...file, checkpoint: from ?? null }, context)) {
      if (facts.size >= MOST_UPLOAD_FACTS) yield take(latest);
      // The receiver shares this thread.
      await pause(undefined, { signal: this.#watching.signal });
    }
    if (latest) yield take(latest);
  }

  async #each(files: FileStamp[], visit: (file: FileStamp) => Promise<void>): Promise<void> {
    const totals = { totalFiles: files.length, totalBytes: sumOf(files, ({ sizeBytes }) => sizeBytes) };
    let doneBytes = 0;
    for (const [doneFiles, file] of files.entries()) {
      this.#watching.onProgress?.({ ...totals, doneFiles, doneBytes });
      await visit(file);
      doneBytes += file.sizeBytes;
      if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.save();
    }
  }

  /** Learns the sessions and projects of the files that are new, or that have not yet said where they ran. */
  async survey(): Promise<void> {
    this.#files = scanRoots(this.#enrolment.roots).files.sort((a, b) => b.modifiedAt - a.modifiedAt);
    const found = new Set(this.#files.map((file) => file.path));
    for (const [known] of this.#records.entries()) if (!found.has(known)) this.#records.set(known, undefined);

    const isDue = (file: FileStamp): boolean => {
      const { sessions = [], surveyed = '', sent = undefined } = this.#records.get(file.path) ?? {};
      if (sent || surveyed === stampOf(file)) return false;
      return !surveyed || sessions.length === 0 || !sessions.every((key) => this.#whereabouts.isPlaced(key));
    };
    await this.#each(this.#files.filter(isDue), async (file) => {
      let record: FileRecord | undefined;
      for await ([, , record] of this.#read(file));
      this.#records.set(file.path, record && { ...record, surveyed: stampOf(file) });
    });
  }

  /** Posts what is new in the surveyed files that may leave, the newest first. */
  async send(outbox: Outbox, choices: Choices): Promise<void> {
    const { resendAt } = choices;
    const acknowledged = (file: FileStamp): Checkpoint | undefined => {
      const sent = this.#records.get(file.path)?.sent;
      return sent?.resendAt === resendAt ? sent.checkpoint : undefined;
    };
    const isDue = (file: FileStamp): boolean => {
      const reached = acknowledged(file);
      if (reached && stampOf(reached, reached.readerVersion) === stampOf(file)) return false;
      return this.#whereabouts.mayLeave(this.#records.get(file.path)?.sessions ?? [], choices);
    };
    await this.#each(this.#files.filter(isDue), async (file) => {
      let before = acknowledged(file);
      for await (const [facts, checkpoint, { sessions }] of this.#read(file, before)) {
        const follows = before;
        const onAcknowledged = (): void => {
          const record = this.#records.get(file.path);
          // If an earlier part was held back, the place must not move past it.
          if (!record || JSON.stringify(acknowledged(file)) !== JSON.stringify(follows)) return;
          this.#records.set(file.path, { ...record, sent: { checkpoint, resendAt } });
        };
        await outbox.add({ sessions, facts, receipts: receiptsOf(checkpoint, before), onAcknowledged });
        before = checkpoint;
      }
    });
    await outbox.flush();
  }

  /** Sessions first: a file is not read again to learn where they ran. */
  save(): void {
    this.#whereabouts.save();
    this.#records.save();
    this.#savedAt = performance.now();
  }
}

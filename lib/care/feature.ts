import { backupsIn, dailyIsDue, keepBackup, listKept, rotate } from '@/lib/backups/kept';
import type { BackupReason, CareReads, Erasure, Retention } from '@/lib/core/answers';
import { HOUR_MS } from '@/lib/core/durations';
import { oneAtATime } from '@/lib/core/waiting';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { erasePerson, previewErasure, readErasures, readmit } from './erasure';
import { advanceLine, lineFor } from './line';
import { freezeBefore, previewRetention, readRetention } from './retention';

/** A machine that was off for a weekend catches up without a word. */
const QUIET_LAG_DAYS = 7;

export interface CareMethods extends CareReads {
  /** Writes a backup into the data folder, and returns its path. */
  backUp(): Promise<string>;
  /** Makes the embedded database's daily backup, if it is due. */
  backUpIfDue(signal?: AbortSignal): Promise<void>;
  /** Null turns it off. Resolves once all that has expired is frozen. */
  setRetention(days: number | null, now?: number): Promise<Retention>;
  erasePerson(person: string): Promise<Erasure>;
  readmitPerson(person: string): Promise<void>;
}

export function careFeature(context: FeatureContext): Feature<CareMethods> {
  const { db, database, folder, fresh, reader, derive } = context;
  const { upkeep } = database;

  // One at a time, so that rotating removes no backup in the making, and an erasure misses none.
  const inTurn = oneAtATime();

  async function keep(reason: BackupReason, signal?: AbortSignal): Promise<string> {
    const name = await database.snapshot((tx) => keepBackup(tx, folder, reason, signal));
    await rotate(folder);
    return name;
  }

  async function keepIfDue(signal?: AbortSignal): Promise<void> {
    if (database.kind !== 'embedded' || !(await dailyIsDue(folder, Date.now()))) return;
    if (!(await reader().status()).demo) await keep('daily', signal);
  }

  let wasHeldBack = false;
  async function expire(now: number, days?: number | null, signal?: AbortSignal): Promise<void> {
    const line = await advanceLine(db, now, days);
    // Turning it off also spares the sessions that still have their events.
    const { days: kept } = await readRetention(db);
    if (kept === null) return;
    const isHeldBack = line < lineFor(kept + QUIET_LAG_DAYS, now);
    if (isHeldBack && !wasHeldBack) {
      context
        .runtime()
        ?.log(
          `The clock has leapt since retention last ran, so its line catches up slowly. If the date is right, "harnessmeter retention ${kept} --yes" moves it at once.`,
        );
    }
    wasHeldBack = isHeldBack;
    await derive(signal);
    await freezeBefore(db, line, { derivations: context.derivations(), upkeep, signal });
  }

  async function erase(person: string): Promise<Erasure> {
    const erased = await erasePerson(db, person, upkeep);
    const backupsRemoved = (await listKept(folder)).length;
    // The new one comes first, so that there is never none.
    await rotate(folder, backupsRemoved > 0 ? await keep('after-erasure') : '');
    return { ...erased, backupsRemoved };
  }

  const backUpIfDue = (signal?: AbortSignal): Promise<void> => inTurn(() => keepIfDue(signal));
  return {
    methods: {
      keptBackups: async () => ({ folder: backupsIn(folder), rows: await listKept(folder) }),
      backUp: () => inTurn(async () => backupsIn(folder, await keep('requested'))),
      backUpIfDue,
      retention: () => readRetention(db),
      previewRetention: fresh((_db, days: number) => previewRetention(db, days, Date.now())),
      setRetention: (days, now = Date.now()) => expire(now, days).then(() => readRetention(db)),
      previewErasure: fresh(previewErasure),
      erasePerson: fresh((_db, person: string) => inTurn(() => erase(person))),
      readmitPerson: (person) => readmit(db, person),
      erasures: () => readErasures(db),
    },
    jobs: [
      { name: 'backup', everyMs: HOUR_MS / 6, run: ({ signal }) => backUpIfDue(signal) },
      { name: 'retention', everyMs: HOUR_MS, run: ({ signal }) => expire(Date.now(), undefined, signal) },
    ],
  };
}

import { sql } from 'drizzle-orm';
import type { Db } from '@/db/client';
import { erasures } from '@/db/schema';
import type { Inventory } from '@/lib/core/harness/inventory';
import { personMark } from './tombstones';

export type StoredErasure = Pick<typeof erasures.$inferSelect, 'at' | 'marks' | 'readmitted'>;

export const ALL_ERASURES = sql`select json_agg(e) from ${erasures} e`;

/** Who was erased, known only by the hashes of their names. */
export class Erased {
  /** Per name, the time before which nothing of theirs is taken. */
  readonly #until = new Map<string, number>();
  readonly #asked = new Map<string, number>();

  constructor(stored: StoredErasure[]) {
    for (const { at, marks, readmitted } of stored) {
      for (const mark of marks) this.#until.set(mark, Math.max(this.#until.get(mark) ?? 0, readmitted ? at : Infinity));
    }
  }

  get isEmpty(): boolean {
    return this.#until.size === 0;
  }

  /** Whether what they did at that time, or else whatever they do, is refused. */
  bars(person: string | null | undefined, at = Number.MAX_SAFE_INTEGER): boolean {
    if (!person || this.isEmpty) return false;
    const until = this.#asked.get(person) ?? this.#until.get(personMark(person)) ?? 0;
    this.#asked.set(person, until);
    return at < until;
  }

  /** A repository can go on naming them as the owner of a component. */
  withoutOwners(inventory: Inventory): Inventory {
    const declarations = inventory.declarations.map((declaration) =>
      this.bars(declaration.owner?.replace(/^@/, '')) ? { ...declaration, owner: null } : declaration,
    );
    return { ...inventory, declarations };
  }
}

export async function readErased(db: Db): Promise<Erased> {
  return new Erased(await db.select().from(erasures));
}

// Made-up digests and scans, for judging without files or a database.

import type { SessionDigest } from '@/lib/components/evidence/session-digest';
import { DAY_MS } from '@/lib/core/durations';
import type { Declaration, Inventory, ScannedComponent } from '@/lib/core/harness/inventory';
import { limitsSchema } from '@/lib/core/harness/rule-input';
import type { ComponentKind } from '@/lib/core/vocabulary';

/** A Monday. */
export const DAY_ONE = Date.UTC(2026, 0, 5);
/** Days count from 0. */
export const noonOf = (day: number): number => DAY_ONE + (day + 0.5) * DAY_MS;

let made = 0;

export function digest(startedAt: number, more: Partial<SessionDigest> = {}): SessionDigest {
  made += 1;
  const model = more.model ?? 'old-model';
  return {
    session: `session-${made}`,
    client: 'claude-code',
    person: 'person-1',
    project: 'shop',
    startedAt,
    standsAlone: true,
    hidden: [],
    requestsByModel: [[model, 10]],
    model,
    costUsd: 1,
    usdPerToken: 1e-5,
    prompts: 2,
    calls: 10,
    failedCalls: 1,
    retries: 0,
    compactions: 0,
    tools: ['Edit'],
    failures: [],
    carriers: carrying('all'),
    uses: [],
    filesRead: [],
    hooks: [],
    ...more,
  };
}

export const carrying = (listing: string): SessionDigest['carriers'] => [
  { listings: [listing], requests: [10], usdPerToken: [1e-5] },
];

export const listed = (kind: ComponentKind, name: string) => ({ kind, name, chars: 400, builtIn: false });

export function invocation(name: string, at: number, kind: ComponentKind = 'skill'): SessionDigest['uses'][number] {
  return { kind, name, uses: 1, firstAt: at, lastAt: at, builtIn: false, provesItExists: true };
}

export function declared(kind: ComponentKind, name: string, more: Partial<Declaration>): Declaration {
  const source = { path: 'harnessmeter.yaml', line: 1 };
  const unsaid = { reason: null, owner: null, protected: null, reviewed: null, deleteWhen: null };
  return { kind, name, source, proseConditions: [], ...unsaid, ...more };
}

export function scanned(kind: ComponentKind, name: string, more: Partial<ScannedComponent> = {}): ScannedComponent {
  return {
    ...{ kind, name, aliases: [], client: 'claude-code', scope: 'project', path: `.claude/${name}`, hash: 'a' },
    ...{ plugin: null, description: null, lines: null, chars: null, promptChars: null, role: null },
    ...{ modelInvocable: null, preloadedBy: [], event: null, matcher: null, importedBy: null, changedAt: null },
    ...more,
  };
}

export function inventory(more: Partial<Inventory>): Inventory {
  return {
    ...{ scope: 'project', project: 'shop', person: null, machine: 'laptop', folder: 'shop', scannedAt: DAY_ONE },
    ...{ commit: null, branch: null, defaultBranch: null, complete: true, limits: limitsSchema.parse({}) },
    ...{ components: [], declarations: [], findings: [], ignored: [] },
    ...more,
  };
}

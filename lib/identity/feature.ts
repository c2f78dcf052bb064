import type { IdentityReads } from '@/lib/core/answers';
import { DAY_MS } from '@/lib/core/durations';
import type { Inventory } from '@/lib/core/harness/inventory';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { nameLateAccounts } from './accounts';
import { readConflicts } from './conflicts';
import { takeInventory } from './inventories';
import { forgetMachines, noteMachine, readMachines, readWaitingProjects } from './machines';
import { type Settlement, settle } from './settle';
import type { Uploader } from './uploader';

interface IdentityActions {
  /** Returns how many of its uploads are stored. */
  noteMachine(uploader: Uploader): Promise<number>;
  takeInventory(uploader: Uploader, inventory: Inventory): Promise<void>;
  settleConflicts(settlement: Settlement): Promise<number>;
}

export function identityFeature({ db, mode }: FeatureContext): Feature<IdentityReads & IdentityActions> {
  const teamJobs = [
    { name: 'late accounts', everyMs: 60_000, run: () => nameLateAccounts(db) },
    { name: 'old machines', everyMs: DAY_MS, run: () => forgetMachines(db, Date.now()) },
  ];
  return {
    methods: {
      conflicts: (state) => readConflicts(db, state),
      machines: () => readMachines(db),
      waitingProjects: (query) => readWaitingProjects(db, query),
      noteMachine: (uploader) => noteMachine(db, uploader),
      takeInventory: (uploader, inventory) => takeInventory(db, uploader, inventory),
      settleConflicts: (settlement) => settle(db, settlement),
    },
    jobs: mode === 'team' ? teamJobs : [],
  };
}

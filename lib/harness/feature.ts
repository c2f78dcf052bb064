import type { HarnessReads } from '@/lib/core/answers';
import type { HarnessSink } from '@/lib/core/batch';
import type { Feature, FeatureContext } from '@/lib/feature/feature';
import { readInventory } from './drift';
import { noteScanned, readFolders } from './folders';
import { storeInventory } from './inventories';
import { readTriggers, TRIGGERS } from './triggers';

export function harnessFeature({ db, machine, fresh }: FeatureContext): Feature<HarnessReads & HarnessSink> {
  return {
    methods: {
      checks: fresh(async (...asked) => (await import('./checks')).readChecks(...asked), TRIGGERS),
      inventory: (filter) => readInventory(db, filter),
      skillTriggers: fresh(readTriggers, TRIGGERS),
      storeInventory: (inventory) => storeInventory(db, inventory),
      harnessFolders: () => readFolders(db, machine),
      noteScanned: (folder) => noteScanned(db, machine, folder),
    },
    derivations: [TRIGGERS],
  };
}

import type { Inventory } from '@/lib/core/harness/inventory';
import { type ScanOptions, scanFolder } from './scan';

/** Scans a folder on this thread, and stores the result as that person's copy. */
export async function scanInto(
  service: { storeInventory(inventory: Inventory): Promise<void> },
  folder: string,
  options: ScanOptions,
): Promise<Inventory> {
  const { inventory } = scanFolder(folder, options);
  await service.storeInventory(inventory);
  return inventory;
}

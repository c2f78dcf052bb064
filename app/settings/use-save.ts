import { useState } from 'react';
import type { OwnPrices } from '@/lib/core/rates';
import { useWrite } from '../_components/ui/use-write';

export interface Saver {
  /** Lasts until the page shows the new prices, since the next save starts from them. */
  saving: boolean;
  /** What came of the last save, and which list it changed. */
  outcome: { list: keyof OwnPrices; error: string | null } | null;
  save<List extends keyof OwnPrices>(list: List, entries: OwnPrices[List], onSaved?: () => void): void;
}

export function useSave(prices: OwnPrices): Saver {
  const { busy, error, write } = useWrite();
  const [changed, setChanged] = useState<keyof OwnPrices | null>(null);
  const save: Saver['save'] = (list, entries, onWritten) => {
    setChanged(list);
    write({ method: 'PUT', route: 'prices', body: { ...prices, [list]: entries }, onWritten });
  };
  return { saving: busy, outcome: changed && { list: changed, error: busy ? null : error }, save };
}

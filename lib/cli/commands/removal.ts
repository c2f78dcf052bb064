import type { Erasure, ErasurePreview, Retention, RetentionPreview } from '@/lib/core/answers';
import { describeErasure, describeExpiry, describeRetention } from '@/lib/core/care/removal-texts';
import { UserError } from '@/lib/core/errors';
import { type StorageOptions, withBackend } from '../backend';
import { printLines, say } from '../output';

type Options = StorageOptions & { yes?: boolean; readmit?: boolean };

const NOT_DONE = 'Nothing was changed. It cannot be undone; add --yes to do it.';

export function runRetention(given: string | undefined, options: Options): Promise<void> {
  return withBackend('retention', options, async ({ api }) => {
    if (given === undefined) return printLines(describeRetention(await api<Retention>('GET', 'retention')));
    if (given !== 'off') {
      printLines(
        describeExpiry(await api<RetentionPreview>('GET', `retention/preview?${new URLSearchParams({ days: given })}`)),
      );
      if (!options.yes) throw new UserError(NOT_DONE);
    }
    printLines(
      describeRetention(await api<Retention>('PUT', 'retention', { days: given === 'off' ? null : Number(given) })),
    );
  });
}

export function runErase(person: string, options: Options): Promise<void> {
  return withBackend('erase', options, async ({ api }) => {
    if (options.readmit) {
      await api('POST', 'readmissions', { person });
      return say('Their later work is metered again. What was erased stays erased.');
    }
    say(describeErasure(await api<ErasurePreview>('GET', `erasures/preview?${new URLSearchParams({ person })}`)));
    if (!options.yes) throw new UserError(NOT_DONE);
    const { backupsRemoved } = await api<Erasure>('POST', 'erasures', { person });
    const renewed = backupsRemoved > 0 ? " The data folder's backups were replaced by a new one." : '';
    say(`Erased.${renewed} Backups that you keep elsewhere still hold the data.`);
  });
}

'use client';

import type { ReactNode } from 'react';
import type { BillSource } from '@/lib/core/answers';
import { PROVIDER_NAMES } from '@/lib/core/billing/lines';
import { Button } from '../../_components/ui/button';
import { callApi } from '../../_lib/call-api';
import styles from '../bill.module.css';
import { useTask } from './use-task';

type Props = Pick<BillSource, 'provider' | 'account'> & { kept: BillSource['key'] };

export function SourceActions({ provider, account, kept }: Props): ReactNode {
  const { busy, outcome, run } = useTask();
  const name = `${PROVIDER_NAMES[provider]} (${account})`;
  async function pull(): Promise<string> {
    const { rows } = await callApi<{ rows: BillSource[] }>('POST', 'bill-pulls', { provider, account });
    return rows[0]?.error ? '' : 'Up to date.';
  }
  function remove(route: string, question: string): void {
    const search = new URLSearchParams({ provider, account });
    if (confirm(question)) run(() => callApi('DELETE', `${route}?${search}`).then(() => 'Removed.'));
  }
  return (
    <>
      <div className={styles.actions}>
        {kept && (
          <Button disabled={busy} onClick={() => run(pull)}>
            Pull now
          </Button>
        )}
        {kept === 'settings' && (
          <Button disabled={busy} onClick={() => remove('bill-keys', `Forget the key of ${name}? Its figures stay.`)}>
            Forget key
          </Button>
        )}
        <Button
          disabled={busy}
          aria-label={`Delete ${name}`}
          onClick={() => remove('bill-sources', `Delete the billed figures and any stored key of ${name}?`)}
        >
          Delete
        </Button>
      </div>
      {outcome}
    </>
  );
}

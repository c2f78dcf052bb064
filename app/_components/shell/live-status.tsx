'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState, useTransition } from 'react';
import type { ImportProgress, Status } from '@/lib/core/answers';
import { countOf, formatBytes, formatCount } from '@/lib/core/format';
import styles from './shell.module.css';

const POLL_MS = 2000;
const TIMEOUT_MS = 30_000;
const UNREACHABLE = 'The server is not answering, so these numbers may be out of date. Still trying.';
const SIGNED_OUT = 'This browser is no longer signed in. Reload the page to sign in again.';

/** The status, or why there is none. */
async function fetchStatus(): Promise<Status | string> {
  try {
    const response = await fetch('/api/v1/status', { cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) return (await response.json()) as Status;
    return response.status === 401 ? SIGNED_OUT : UNREACHABLE;
  } catch {
    return UNREACHABLE;
  }
}

/** Pages differ with and without a running import, even when it stores nothing. */
function stateOf(status: Status | null): string {
  return `${status?.revision} ${Boolean(status?.importing)} ${status?.analysing}`;
}

function Importing({ progress }: { progress: ImportProgress }): ReactNode {
  const { doneFiles, totalFiles, doneBytes, totalBytes } = progress;
  return (
    <div className={styles.importing}>
      <progress aria-label="Import" value={doneBytes} max={Math.max(totalBytes, 1)} />
      Importing: {formatCount(doneFiles)} of {countOf(totalFiles, 'file')}, {formatBytes(doneBytes)} of{' '}
      {formatBytes(totalBytes)}. The numbers grow as it goes.
    </div>
  );
}

function Analysing(): ReactNode {
  return (
    <div className={styles.importing}>
      <progress aria-label="Analysis" />
      Analysing imported history. The numbers and verdicts are incomplete until it is done.
    </div>
  );
}

export function LiveStatus({ initial }: { initial: Status | null }): ReactNode {
  const router = useRouter();
  const [latest, setLatest] = useState<Status | string | null>(initial);
  const [refreshing, startRefresh] = useTransition();
  const shown = useRef(stateOf(initial));

  const receive = useEffectEvent((status: Status | string): void => {
    setLatest(status);
    // One refresh at a time, or a busy database would fall ever further behind.
    if (typeof status === 'string' || refreshing || stateOf(status) === shown.current) return;
    shown.current = stateOf(status);
    startRefresh(() => router.refresh());
  });

  useEffect(() => {
    let asking = false;
    async function poll(): Promise<void> {
      if (asking || document.hidden) return;
      asking = true;
      receive(await fetchStatus());
      asking = false;
    }
    const timer = setInterval(poll, POLL_MS);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, []);

  if (typeof latest !== 'string')
    return latest?.importing ? <Importing progress={latest.importing} /> : latest?.analysing && <Analysing />;
  return (
    <div className={styles.offline} role="status">
      {latest}
    </div>
  );
}

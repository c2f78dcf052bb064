import '@fontsource-variable/inter/wght.css';
import './_styles/tokens.css';
import './_styles/base.css';
import type { Metadata } from 'next';
import { connection } from 'next/server';
import { type ReactNode, Suspense } from 'react';
import { currentVisit } from '@/lib/core/visit';
import { Header } from './_components/shell/header';
import { LiveStatus } from './_components/shell/live-status';
import { Main, Navigation } from './_components/shell/navigation';
import { REVEAL_SCRIPT, Skeleton } from './_components/shell/skeleton';
import { THEME_SCRIPT } from './_components/shell/theme';
import { loadStatus } from './_lib/status';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: { template: '%s · Harnessmeter', default: 'Harnessmeter' } };

async function Dashboard({ children }: { children: ReactNode }): Promise<ReactNode> {
  // The page meets the same failure and reports it inside the shell.
  const status = await loadStatus().catch(() => null);
  return (
    <Navigation>
      <Header demo={status?.demo ?? false}>
        <LiveStatus initial={status} />
      </Header>
      <Main>
        {/* Not loading.tsx: this boundary outlives navigation, so a page stays until the next is ready. */}
        <Suspense fallback={<Skeleton />}>{children}</Suspense>
      </Main>
    </Navigation>
  );
}

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  await connection();
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script nonce={currentVisit().nonce}>{`${THEME_SCRIPT};${REVEAL_SCRIPT}`}</script>
      </head>
      <body>{currentVisit().reader ? <Dashboard>{children}</Dashboard> : <main>{children}</main>}</body>
    </html>
  );
}

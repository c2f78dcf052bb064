'use client';

import NextLink from 'next/link';
import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import { type ComponentProps, createContext, type ReactNode, use, useCallback, useTransition } from 'react';
import type { Place } from '../../_lib/links';
import styles from './shell.module.css';

type Navigate = (href: string) => void;
const NavigateContext = createContext<Navigate>(() => {});
const PendingContext = createContext(false);

/** Every move goes through one transition, which gives every page the same loading state. */
export function Navigation({ children }: { children: ReactNode }): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const navigate = useCallback<Navigate>(
    (href) => {
      const { pathname, hash } = new URL(href, location.href);
      startTransition(() => router.push(href, { scroll: pathname !== location.pathname || hash !== '' }));
    },
    [router],
  );
  return (
    <NavigateContext value={navigate}>
      <PendingContext value={pending}>{children}</PendingContext>
    </NavigateContext>
  );
}

export function Main({ children }: { children: ReactNode }): ReactNode {
  return (
    <main id="main" className={styles.main} aria-busy={use(PendingContext)}>
      {children}
    </main>
  );
}

export function useNavigate(): Navigate {
  return use(NavigateContext);
}

export function usePlace(): Place {
  return { path: usePathname(), params: useSearchParams() };
}

export type LinkProps = Omit<ComponentProps<'a'>, 'href'> & { href: string };

/** Never prefetches: a table holds dozens of links, and each would cost the database a page of queries. */
export function Link(props: LinkProps): ReactNode {
  const navigate = useNavigate();
  return (
    <NextLink
      {...props}
      prefetch={false}
      onNavigate={(event) => {
        event.preventDefault();
        navigate(props.href);
      }}
    />
  );
}

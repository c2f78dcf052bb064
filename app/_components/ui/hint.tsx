import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Popover } from './popover';
import styles from './popover.module.css';

/** How a number is worked out, one click away. */
export function Hint({ about, children }: { about: string; children: ReactNode }): ReactNode {
  return (
    <Popover label={`Method: ${about}`} look="inline" face={<Info />}>
      <p className={styles.hint}>{children}</p>
    </Popover>
  );
}

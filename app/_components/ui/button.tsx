import type { ComponentProps, ReactNode } from 'react';
import { Link, type LinkProps } from '../shell/navigation';
import styles from './controls.module.css';

export interface Look {
  look?: 'primary' | 'quiet' | 'inline';
}

export function Button({ look, ...props }: ComponentProps<'button'> & Look): ReactNode {
  return <button type="button" className={styles.button} data-look={look} {...props} />;
}

/** A download is not a page, so it bypasses the router. */
export function ButtonLink({ look, ...props }: LinkProps & Look): ReactNode {
  const Anchor = props.download === undefined ? Link : 'a';
  return <Anchor className={styles.button} data-look={look} {...props} />;
}

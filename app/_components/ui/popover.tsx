'use client';

import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { Button, type Look } from './button';
import styles from './popover.module.css';
import { useKeys } from './use-keys';

interface Props extends Look {
  /** The accessible name of the button and of what it opens. */
  label: string;
  face: ReactNode;
  shortcut?: string;
  children: ReactNode;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('a, input[type=search]')];
  const index = stops.indexOf(event.target as HTMLElement);
  if (!step || (index < 0 && event.target !== event.currentTarget)) return;
  event.preventDefault();
  stops.at((Math.max(index, step < 0 ? 0 : -1) + step) % stops.length)?.focus();
}

/** The browser's own popover, which brings Escape, outside clicks and the return of focus with it. */
export function Popover({ label, face, look, shortcut, children }: Props): ReactNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  useKeys(shortcut ? { [shortcut]: () => button.current?.click() } : {});
  const title = shortcut ? `${label} (${shortcut.toUpperCase()})` : label;
  return (
    <>
      <Button ref={button} look={look} popoverTarget={id} aria-label={label} title={title}>
        {face}
      </Button>
      <div
        id={id}
        popover="auto"
        role="dialog"
        aria-label={label}
        tabIndex={-1}
        className={styles.popover}
        onBeforeToggle={(event) => setOpen(event.newState === 'open')}
        onToggle={({ newState, currentTarget }) => {
          if (newState === 'open') (currentTarget.querySelector<HTMLElement>('[type=search]') ?? currentTarget).focus();
        }}
        onClick={(event) => (event.target as Element).closest('a') && event.currentTarget.hidePopover()}
        onSubmit={(event) => event.currentTarget.hidePopover()}
        onKeyDown={moveFocus}
      >
        {open && children}
      </div>
    </>
  );
}

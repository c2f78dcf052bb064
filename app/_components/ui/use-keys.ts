import { useEffect, useEffectEvent } from 'react';

/** Single-key shortcuts. They pause during typing, and leave the arrows to a focused chart. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
    const busy = `input, select, textarea${event.key?.startsWith('Arrow') ? ', figure, table, [popover]' : ''}`;
    if (event.target instanceof Element && event.target.closest(busy)) return;
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', press);
    return () => document.removeEventListener('keydown', press);
  }, []);
}

'use client';

import { SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { THEME_KEY } from './theme';

/** Switching back to the system's theme forgets the choice, so the page follows the system again. */
function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  if (next === system) delete dataset.theme;
  else dataset.theme = next;
  try {
    if (next === system) localStorage.removeItem(THEME_KEY);
    else localStorage.setItem(THEME_KEY, next);
  } catch {
    // With storage blocked, the choice lasts until the page is reloaded.
  }
}

export function ThemeToggle(): ReactNode {
  const label = 'Switch between light and dark';
  return (
    <Button look="quiet" onClick={toggleTheme} aria-label={label} title={label}>
      <SunMoon />
    </Button>
  );
}

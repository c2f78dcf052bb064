'use client';

import { SlidersHorizontal } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { type CheckLimits, LIMIT_NAMES, LIMITS } from '@/lib/core/harness/rules';
import { useNavigate, usePlace } from '../../_components/shell/navigation';
import { Button, ButtonLink } from '../../_components/ui/button';
import { Popover } from '../../_components/ui/popover';
import { linkHere } from '../../_lib/links';
import styles from './checks.module.css';

/** `inForce` lacks a limit on which the projects differ. */
export function LimitsMenu({ inForce }: { inForce: Partial<CheckLimits> }): ReactNode {
  const [place, navigate] = [usePlace(), useNavigate()];
  const linkWith = (form?: FormData): string =>
    linkHere(place, Object.fromEntries(LIMIT_NAMES.map((name) => [name, String(form?.get(name) ?? '') || null])));
  function apply(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    navigate(linkWith(new FormData(event.currentTarget)));
  }
  const changed = LIMIT_NAMES.filter((name) => place.params.get(name)).length;
  const face = (
    <>
      <SlidersHorizontal />
      <span data-optional>Limits</span>
      {changed > 0 && <span>({changed})</span>}
    </>
  );
  return (
    <Popover label="Limits" face={face}>
      <form className={styles.limits} onSubmit={apply}>
        {LIMIT_NAMES.map((name) => (
          <label key={name}>
            {LIMITS[name].about}
            <input
              {...{ name, type: 'number', step: 'any', min: LIMITS[name].least, max: LIMITS[name].most }}
              defaultValue={place.params.get(name) ?? ''}
              placeholder={String(inForce[name] ?? 'Varies')}
            />
          </label>
        ))}
        <p>
          These stay in this page’s address. To keep them for your team and CI, set them under <code>checks</code> in
          harnessmeter.yaml.
        </p>
        <div>
          {changed > 0 && <ButtonLink href={linkWith()}>Reset</ButtonLink>}
          <Button type="submit" look="primary">
            Apply
          </Button>
        </div>
      </form>
    </Popover>
  );
}

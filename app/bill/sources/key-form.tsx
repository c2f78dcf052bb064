'use client';

import type { FormEvent, ReactNode } from 'react';
import { DEFAULT_ACCOUNT, PROVIDER_NAMES, PULLED_PROVIDERS } from '@/lib/core/billing/lines';
import { Button } from '../../_components/ui/button';
import { Card } from '../../_components/ui/card';
import forms from '../../_components/ui/write-form.module.css';
import { callApi } from '../../_lib/call-api';
import { useTask } from './use-task';

export function KeyForm(): ReactNode {
  const { busy, outcome, run } = useTask();
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const { key, ...source } = Object.fromEntries(new FormData(form));
    run(async () => {
      await callApi('PUT', 'bill-keys', { ...source, key });
      form.reset();
      await callApi('POST', 'bill-pulls', source);
      return 'The key is stored. The server pulls with it every hour.';
    });
  }
  return (
    <Card
      title="Add an admin key"
      note="The server then fetches usage and cost every hour. The key is kept in the database and never shown again. Use the account that holds this organisation’s exports."
    >
      {/* Were it sent before the page's script has loaded, a GET would put the key in the address. */}
      <form className={forms.form} method="post" onSubmit={submit}>
        <fieldset>
          <label>
            Provider
            <select name="provider">
              {PULLED_PROVIDERS.map((provider) => (
                <option key={provider} value={provider}>
                  {PROVIDER_NAMES[provider]}
                </option>
              ))}
            </select>
          </label>
          <label data-wide>
            Admin key
            <input name="key" type="password" autoComplete="off" required />
          </label>
          <label>
            Account name
            <input name="account" defaultValue={DEFAULT_ACCOUNT} maxLength={64} autoComplete="off" required />
          </label>
          <Button type="submit" look="primary" disabled={busy}>
            {busy ? 'Pulling…' : 'Save and pull'}
          </Button>
        </fieldset>
      </form>
      {outcome}
    </Card>
  );
}

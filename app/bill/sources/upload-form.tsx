'use client';

import type { FormEvent, ReactNode } from 'react';
import type { BillImport } from '@/lib/core/answers';
import { decodeText } from '@/lib/core/billing/decode-text';
import { EXPORT_TOO_LARGE, MOST_EXPORT_BYTES } from '@/lib/core/billing/lines';
import { describeImport } from '@/lib/core/billing/sums';
import { Button } from '../../_components/ui/button';
import { Card } from '../../_components/ui/card';
import forms from '../../_components/ui/write-form.module.css';
import { callApi } from '../../_lib/call-api';
import styles from '../bill.module.css';
import { useTask } from './use-task';

async function upload(file: File, form: FormData): Promise<string> {
  if (file.size > MOST_EXPORT_BYTES) throw new Error(`${file.name} was not imported. ${EXPORT_TOO_LARGE}`);
  const [account, dates, decimal] = ['account', 'dates', 'decimal'].map((name) => form.get(name) || undefined);
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  const body = { file: file.name, text, account, dates, decimal, replace: form.get('stored') === 'replace' };
  const { rows } = await callApi<{ rows: BillImport[] }>('POST', 'bill-exports', body);
  return `Imported ${file.name}. ${rows.map(describeImport).join(' ')}`;
}

export function UploadForm(): ReactNode {
  const { busy, outcome, run } = useTask();
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    run(...(form.getAll('files') as File[]).map((file) => () => upload(file, form)));
  }
  return (
    <Card
      title="Upload exports"
      note={
        <>
          Usage and cost CSVs from Anthropic or OpenAI, and Cursor’s usage CSV. Overlaps count once. From a terminal:{' '}
          <code>harnessmeter import PATH</code>
        </>
      }
    >
      <form className={forms.form} onSubmit={submit}>
        <fieldset>
          <label className={styles.files}>
            CSV files
            <input name="files" type="file" accept=".csv,.tsv,.txt" multiple required />
          </label>
          <label>
            Account, if you have several
            <input name="account" maxLength={64} autoComplete="off" />
          </label>
          <label>
            Dates
            <select name="dates">
              <option value="">As the file shows</option>
              <option value="dmy">Day first (dmy)</option>
              <option value="mdy">Month first (mdy)</option>
            </select>
          </label>
          <label>
            Decimal mark
            <select name="decimal">
              <option value="">As the file shows</option>
              <option value="point">Point: 1,234.5</option>
              <option value="comma">Comma: 1.234,5</option>
            </select>
          </label>
          <label>
            Days already imported
            <select name="stored">
              <option value="">Keep the larger</option>
              <option value="replace">Replace them</option>
            </select>
          </label>
          <Button type="submit" look="primary" disabled={busy}>
            {busy ? 'Importing…' : 'Import'}
          </Button>
        </fieldset>
      </form>
      {outcome}
    </Card>
  );
}

import { Trash2 } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import type { OwnPrices } from '@/lib/core/rates';
import { Button } from '../_components/ui/button';
import { Name } from '../_components/ui/cells';
import { type Column, Table } from '../_components/ui/table';
import { formatDay } from '../_lib/dates';
import styles from './settings.module.css';
import type { Saver } from './use-save';

export const MODEL_LIST_ID = 'models-seen';

type Entry<List extends keyof OwnPrices> = OwnPrices[List][number];

/** One number of an entry: a column of the list, and a field of its form. */
export interface Field<Row> {
  name: keyof Row & string;
  label: string;
  format(value: number): string;
  max?: number;
  initial?: number;
}

interface Props<List extends keyof OwnPrices> {
  list: List;
  noun: string;
  entries: Entry<List>[];
  fields: Field<Entry<List>>[];
  initialModel?: string;
  saver: Saver;
}

function scopeOf({ model, from }: Entry<keyof OwnPrices>): string {
  return from ? `${model} from ${from}` : model;
}

function Outcome({ list, saver }: { list: keyof OwnPrices; saver: Saver }): ReactNode {
  const outcome = saver.outcome?.list === list ? saver.outcome : null;
  const progress = saver.saving ? 'Repricing history…' : 'Saved. History is repriced.';
  return (
    <p className={styles.outcome} role="status" data-failed={Boolean(outcome?.error)}>
      {outcome && (outcome.error ?? progress)}
    </p>
  );
}

/** An entry for the same model and day replaces the old one. */
export function PriceList<List extends keyof OwnPrices>(props: Props<List>): ReactNode {
  const { list, noun, entries, fields, initialModel, saver } = props;
  type Row = Entry<List>;
  const without = (entry: Row): Row[] => entries.filter((other) => scopeOf(other) !== scopeOf(entry));
  const save = (rows: Row[], onSaved?: () => void): void => saver.save(list, rows as OwnPrices[List], onSaved);

  function add(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    const numbers = Object.fromEntries(fields.map(({ name }) => [name, Number(data.get(name))]));
    const entry = { model: String(data.get('model')).trim(), from: data.get('from') || undefined, ...numbers } as Row;
    save([...without(entry), entry], () => form.reset());
  }
  function removeButton(row: Row): ReactNode {
    const label = `Remove the ${noun} for ${scopeOf(row)}`;
    return (
      <Button look="inline" aria-label={label} title={label} disabled={saver.saving} onClick={() => save(without(row))}>
        <Trash2 />
      </Button>
    );
  }
  const columns: Column<Row>[] = [
    { title: 'Model', cell: (row) => <Name name={row.model} /> },
    { title: 'From', holds: 'text', cell: (row) => (row.from ? formatDay(row.from, 'date') : 'All history') },
    ...fields.map(({ name, label, format }) => ({ title: label, cell: (row: Row) => format(Number(row[name])) })),
    { title: 'Remove', holds: 'action', cell: removeButton },
  ];
  return (
    <>
      {entries.length > 0 && <Table label={`Your ${list}`} columns={columns} rows={entries} rowKey={scopeOf} />}
      <form key={initialModel} className={styles.form} aria-label={`Add a ${noun}`} onSubmit={add}>
        <label className={styles.model}>
          Model
          <input name="model" required list={MODEL_LIST_ID} defaultValue={initialModel} autoComplete="off" />
        </label>
        {fields.map(({ name, label, max, initial }) => (
          <label key={name}>
            {label}
            <input name={name} type="number" required min={0} max={max} step="any" defaultValue={initial} />
          </label>
        ))}
        <label className={styles.day}>
          From (optional)
          <input name="from" type="date" />
        </label>
        <Button type="submit" look="primary" disabled={saver.saving}>
          Save {noun}
        </Button>
      </form>
      <Outcome list={list} saver={saver} />
    </>
  );
}

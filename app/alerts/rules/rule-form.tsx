'use client';

import { type ReactNode, useState } from 'react';
import {
  ALERT_KIND_SPECS,
  BUDGET_PERIODS,
  type Field,
  type ScopeName,
  scopesOf,
  TIMING_FIELDS,
} from '@/lib/core/alerts/kinds';
import type { RuleRow } from '@/lib/core/answers';
import { ButtonLink } from '../../_components/ui/button';
import type { Write } from '../../_components/ui/use-write';
import { WriteForm } from '../../_components/ui/write-form';
import { DIMENSION_LABELS } from '../../_lib/labels';

type Fields = Record<string, Field>;

const SWITCHES: Fields = {
  enabled: { type: 'switch', label: 'On', initial: true },
  notify: { type: 'switch', label: 'Notify the channels', initial: true },
};

function Input({ name, field, value }: { name: string; field: Field; value: unknown }): ReactNode {
  if (field.type === 'switch') {
    return (
      <label>
        <input name={name} type="checkbox" defaultChecked={value === true} /> {field.label}
      </label>
    );
  }
  const common = { id: name, name, required: true, defaultValue: [value].flat().join(', ') };
  return (
    <label htmlFor={name}>
      {field.label}
      {field.type === 'number' && (
        <input {...common} type="number" min={field.least} max={field.most} step={field.whole ? 1 : 'any'} />
      )}
      {field.type === 'percents' && (
        <input {...common} pattern=" *\d+([, ]+\d+)* *" title="Whole numbers, such as 50, 80, 100" />
      )}
      {field.type === 'period' && (
        <select {...common}>
          {BUDGET_PERIODS.map((period) => (
            <option key={period}>{period}</option>
          ))}
        </select>
      )}
    </label>
  );
}

function Inputs({ fields, values }: { fields: Fields; values: object }): ReactNode {
  const known = new Map(Object.entries(values));
  return Object.entries(fields).map(([name, field]) => (
    <Input key={name} name={name} field={field} value={known.get(name)} />
  ));
}

function valuesIn(data: FormData, fields: Fields): object {
  const read = (name: string, { type }: Field): unknown => {
    const text = String(data.get(name));
    if (type === 'switch') return data.has(name);
    if (type === 'percents') return text.match(/\d+/g)?.map(Number);
    return type === 'number' ? Number(text) : text;
  };
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, read(name, field)]));
}

/** One input per value, since a name may hold any character. There is always an empty one at the end. */
function ScopeInputs({ name, initial }: { name: ScopeName; initial: string[] }): ReactNode {
  const [inputs, setInputs] = useState(initial.length + 1);
  return Array.from({ length: inputs }, (_, n) => n).map((n) => (
    <label key={n}>
      {n === 0 ? DIMENSION_LABELS[name] : `or ${name}`}
      <input
        {...{ name, list: `known-${name}`, defaultValue: initial[n], placeholder: n === 0 ? 'Any' : '' }}
        autoComplete="off"
        onChange={() => setInputs(Math.max(inputs, n + 2))}
      />
    </label>
  ));
}

interface Props {
  /** The rule to change, or the one that a new rule starts from. */
  rule: RuleRow;
  adding: boolean;
  back: string;
  actions?: ReactNode;
}

export function RuleForm({ rule, adding, back, actions }: Props): ReactNode {
  const { kind } = rule;
  const { fields, standing } = ALERT_KIND_SPECS[kind];
  const { resolveMinutes: _, ...standingTiming } = TIMING_FIELDS;
  const timing = standing ? standingTiming : TIMING_FIELDS;
  const scopes = scopesOf(kind);

  function writeOf(data: FormData): Write {
    const scope = Object.fromEntries(scopes.map((name) => [name, data.getAll(name).filter(Boolean)]));
    const body = {
      kind,
      name: data.get('name'),
      scope,
      settings: valuesIn(data, fields),
      ...valuesIn(data, { ...SWITCHES, ...timing }),
    };
    if (adding) return { method: 'POST', route: 'alert-rules', body };
    return { method: 'PATCH', route: `alert-rules?id=${encodeURIComponent(rule.id)}`, body };
  }
  const buttons = (
    <>
      <ButtonLink href={back}>Cancel</ButtonLink>
      {actions}
    </>
  );
  return (
    <WriteForm label="Rule" submit="Save rule" writeOf={writeOf} next={back} actions={buttons}>
      <fieldset aria-label="Name and state">
        <label data-wide>
          Name
          <input name="name" required maxLength={256} defaultValue={rule.name} autoComplete="off" />
        </label>
        <Inputs fields={SWITCHES} values={rule} />
      </fieldset>
      {Object.keys(fields).length > 0 && (
        <fieldset>
          <legend>When it fires</legend>
          <Inputs fields={fields} values={rule.settings} />
        </fieldset>
      )}
      {scopes.length > 0 && (
        <fieldset>
          <legend>What it covers</legend>
          {scopes.map((name) => (
            <ScopeInputs key={name} name={name} initial={rule.scope[name] ?? []} />
          ))}
        </fieldset>
      )}
      <fieldset>
        <legend>How often it notifies. Past ten notices within the group interval, the rest go out together.</legend>
        <Inputs fields={timing} values={rule} />
      </fieldset>
    </WriteForm>
  );
}

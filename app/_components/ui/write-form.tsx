'use client';

import { type ReactNode, useState } from 'react';
import { Button, type Look } from './button';
import { labelsIn, withLabel } from './field-labels';
import { useWrite, type Write } from './use-write';
import styles from './write-form.module.css';

export function Failure({ error }: { error: string | null }): ReactNode {
  return (
    error && (
      <span className={styles.failure} role="alert">
        {error}
      </span>
    )
  );
}

interface ButtonProps extends Look {
  write: Write;
  /** Where to go afterwards. */
  next?: string;
  /** A question to ask first. */
  confirm?: string;
  /** The accessible name, where the face alone would not tell it from its neighbours. */
  label?: string;
  children: ReactNode;
}

/** A button that calls a route, for server components to place. */
export function WriteButton({ write, next, confirm, label, look, children }: ButtonProps): ReactNode {
  const writer = useWrite();
  const click = (): void => {
    if (!writer.busy && (!confirm || window.confirm(confirm))) writer.write(write, next);
  };
  return (
    <>
      <Button look={look} aria-label={label} aria-busy={writer.busy} onClick={click}>
        {children}
      </Button>
      <Failure error={writer.error} />
    </>
  );
}

interface FormProps<Answer> {
  label: string;
  submit: string;
  writeOf(data: FormData): Write;
  next?: string;
  /** Shown below the form once it has worked. */
  renderAnswer?(answer: Answer): ReactNode;
  /** Further buttons. */
  actions?: ReactNode;
  /** Labels around their inputs, in fieldsets if there are many. */
  children: ReactNode;
}

export function WriteForm<Answer>({
  label,
  submit,
  writeOf,
  next,
  renderAnswer,
  actions,
  children,
}: FormProps<Answer>): ReactNode {
  const { busy, error, answer, write } = useWrite<Answer>();
  const [labels, setLabels] = useState(new Map<string, string>());
  return (
    <form
      className={styles.form}
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        setLabels(labelsIn(event.currentTarget));
        if (!busy) write(writeOf(new FormData(event.currentTarget)), next);
      }}
    >
      {children}
      <div className={styles.buttons}>
        <Button type="submit" look="primary" aria-busy={busy}>
          {submit}
        </Button>
        {actions}
        <Failure error={error && withLabel(error, labels)} />
      </div>
      {answer && renderAnswer?.(answer)}
    </form>
  );
}

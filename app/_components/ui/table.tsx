import type { ReactNode } from 'react';
import { Pager, type PagerProps } from './pager';
import styles from './table.module.css';

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /**
   * Columns hold numbers unless they say otherwise. On a phone a graphic takes two thirds of a line, and prose all of it.
   * An action's title is for screen readers only.
   */
  holds?: 'text' | 'graphic' | 'prose' | 'action';
  /** A first column that needs most of the width. */
  long?: boolean;
  /** Left out on narrow screens. */
  minor?: boolean;
}

interface Props<Row> {
  label: string;
  /** The first names the row, and takes the room that the others leave. */
  columns: Column<Row>[];
  rows: Row[];
  rowKey(row: Row, index: number): string;
  /** Few enough columns to stay a table on a phone. Wider ones become a list of labelled values. */
  narrow?: boolean;
  pager?: PagerProps;
}

export function Table<Row>({ label, columns, rows, rowKey, narrow, pager }: Props<Row>): ReactNode {
  return (
    <>
      <div className={styles.frame}>
        <table className={narrow ? styles.table : `${styles.table} ${styles.wide}`} aria-label={label}>
          <thead>
            <tr>
              {columns.map(({ title, holds, minor, long }) => (
                <th key={title} scope="col" data-long={long} data-holds={holds} data-minor={minor}>
                  {holds === 'action' ? <span className="visually-hidden">{title}</span> : title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={rowKey(row, index)}>
                {columns.map(({ title, holds, minor, cell }) => (
                  <td key={title} data-title={title} data-holds={holds} data-minor={minor}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pager && <Pager {...pager} label={label} />}
    </>
  );
}

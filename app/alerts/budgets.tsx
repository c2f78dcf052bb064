import type { ReactNode } from 'react';
import { describeScope } from '@/lib/core/alerts/kinds';
import type { BudgetRow } from '@/lib/core/answers';
import { countOf, formatMoney, formatPercent } from '@/lib/core/format';
import { Link } from '../_components/shell/navigation';
import { Card } from '../_components/ui/card';
import { CsvButton } from '../_components/ui/csv-button';
import { Hint } from '../_components/ui/hint';
import { csvLink } from '../_lib/links';
import styles from './alerts.module.css';

function Forecast({ name, period, forecastUsd, forecastWeeks }: BudgetRow): ReactNode {
  if (forecastUsd === null) return `Too early in the ${period} for a forecast`;
  return (
    <>
      Estimated to end at {formatMoney(forecastUsd)}
      <Hint about={`the forecast of ${name}`}>
        {forecastWeeks > 0
          ? `Spend so far, plus what the same hours of the week cost on average over the last ${countOf(forecastWeeks, 'week')}.`
          : 'Spend so far, extended at the same pace. After a week of history, it follows the hours of the week.'}
      </Hint>
    </>
  );
}

function Budget(budget: BudgetRow): ReactNode {
  const { name, path, label, scope, spentUsd, limitUsd, forecastUsd, unpricedRequests } = budget;
  const width = (usd: number): string => `${Math.min(usd / limitUsd, 1) * 100}%`;
  return (
    <div className={styles.body}>
      <div className={styles.line}>
        <h3>
          <Link href={path}>
            <bdi>{name}</bdi>
          </Link>
        </h3>
        <span className={styles.meta}>
          {label}, {describeScope(scope)}
        </span>
        <span className={styles.figure}>
          {formatMoney(spentUsd)}
          {unpricedRequests > 0 && '+'} of {formatMoney(limitUsd)} ({formatPercent(spentUsd / limitUsd)})
        </span>
      </div>
      <div className={styles.meter} data-over={spentUsd >= limitUsd} aria-hidden>
        <span style={{ width: width(forecastUsd ?? 0) }} />
        <span style={{ width: width(spentUsd) }} />
      </div>
      <div className={styles.meta}>
        <Forecast {...budget} />
        {unpricedRequests > 0 && ` · Leaves out ${countOf(unpricedRequests, 'unpriced request')}`}
      </div>
    </div>
  );
}

export function Budgets({ budgets }: { budgets: BudgetRow[] }): ReactNode {
  const csv = <CsvButton look="inline" of="the budgets" href={csvLink('budgets')} />;
  return (
    <Card title="Budgets" actions={csv}>
      <ul className={styles.list}>
        {budgets.map((budget) => (
          <li key={budget.rule}>
            <Budget {...budget} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

import { Plus } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { may } from '@/lib/core/access';
import { ALERT_KINDS, alertKindLabel, describeRule, describeScope } from '@/lib/core/alerts/kinds';
import type { RuleRow } from '@/lib/core/answers';
import { UserError } from '@/lib/core/errors';
import { sharedReader } from '@/lib/core/reader';
import { currentVisit } from '@/lib/core/visit';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Heading } from '../../_components/report/heading';
import { Link } from '../../_components/shell/navigation';
import { Allowed } from '../../_components/ui/allowed';
import { Badge } from '../../_components/ui/badge';
import { ButtonLink } from '../../_components/ui/button';
import { Card } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { Popover } from '../../_components/ui/popover';
import { WriteButton } from '../../_components/ui/write-form';
import { csvLink, linkTo } from '../../_lib/links';
import { readChoice } from '../../_lib/params';
import type { View } from '../../_lib/view';
import styles from '../alerts.module.css';
import { KnownNames } from '../known-names';
import { AlertTabs } from '../tabs';
import { RuleForm } from './rule-form';

export const metadata: Metadata = { title: 'Alert rules' };

const routeOf = ({ id }: RuleRow): string => `alert-rules?id=${encodeURIComponent(id)}`;
/** The ready-made budget is off only because nobody has given it an amount. */
const isUnset = (rule: RuleRow): boolean => rule.readyMade && !rule.edited && !rule.enabled;

function Editor({ view, rule, adding }: { view: View; rule: RuleRow; adding: boolean }): ReactNode {
  const back = linkTo(view, view.path);
  const removal = !adding && (rule.edited || !rule.readyMade) && (
    <WriteButton
      look="quiet"
      write={{ method: 'DELETE', route: routeOf(rule) }}
      next={back}
      confirm={rule.readyMade ? undefined : 'Remove this rule and its alerts?'}
    >
      {rule.readyMade ? 'Restore the defaults' : 'Remove'}
    </WriteButton>
  );
  const shown = adding || isUnset(rule) ? { ...rule, enabled: true } : rule;
  return (
    <Card
      title={`${adding ? 'New rule' : 'Edit rule'}: ${alertKindLabel(rule.kind)}`}
      note={`${describeRule(rule)} Saving applies it to the stored history too.`}
    >
      <RuleForm key={`${rule.id} ${adding}`} rule={shown} adding={adding} back={back} actions={removal} />
      <KnownNames />
    </Card>
  );
}

function Rule({ view, rule }: { view: View; rule: RuleRow }): ReactNode {
  const { id, name, enabled } = rule;
  const toggle = enabled ? 'Turn off' : 'Turn on';
  const scoped = Object.keys(rule.scope).length > 0;
  return (
    <li>
      <div className={styles.body}>
        <div className={styles.line}>
          <h3>
            <Link href={linkTo(view, '/alerts', { rule: id })}>
              <bdi>{name}</bdi>
            </Link>
          </h3>
          {!enabled && <Badge tone="warn">{isUnset(rule) ? 'Not set' : 'Off'}</Badge>}
          {enabled && !rule.notify && <Badge>Listed only</Badge>}
          {!rule.readyMade && <Badge>Added</Badge>}
        </div>
        <p className={styles.meta}>
          {isUnset(rule) ? 'Give it an amount for a day, a week or a month.' : describeRule(rule)}
          {scoped && ` Only for ${describeScope(rule.scope)}.`}
        </p>
      </div>
      <Allowed right="admin">
        <div className={styles.buttons}>
          {!isUnset(rule) && (
            <WriteButton
              look="quiet"
              label={`${toggle}: ${name}`}
              write={{ method: 'PATCH', route: routeOf(rule), body: { enabled: !enabled } }}
            >
              {toggle}
            </WriteButton>
          )}
          <ButtonLink href={linkTo(view, view.path, { edit: id })} aria-label={`Edit: ${name}`}>
            Edit
          </ButtonLink>
        </div>
      </Allowed>
    </li>
  );
}

async function renderRules(view: View): Promise<ReactNode> {
  const rules = await sharedReader().alertRules();
  const added = readChoice(view, 'add', ALERT_KINDS);
  const wanted = added ?? view.params.get('edit');
  const chosen = rules.find(({ id }) => id === wanted);
  if (wanted && !chosen) throw new UserError(`There is no rule "${wanted}". It may have been removed.`);
  const face = (
    <>
      <Plus />
      <span>Add a rule</span>
    </>
  );
  const actions = (
    <>
      <Allowed right="admin">
        <Popover label="Add a rule" face={face}>
          <div className={styles.menu}>
            {ALERT_KINDS.map((kind) => (
              <ButtonLink key={kind} look="quiet" href={linkTo(view, view.path, { add: kind })}>
                {alertKindLabel(kind)}
              </ButtonLink>
            ))}
          </div>
        </Popover>
      </Allowed>
      <CsvButton href={csvLink('alert-rules')} />
    </>
  );
  return (
    <>
      <Heading title="Alerts" question="What raises an alert?" actions={actions} />
      <AlertTabs place={view} />
      {chosen && may(currentVisit().principal, 'admin') ? (
        <Editor view={view} rule={chosen} adding={added !== undefined} />
      ) : (
        <Card title="Rules">
          <ul className={styles.list}>
            {rules.map((rule) => (
              <Rule key={rule.id} view={view} rule={rule} />
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

export default function RulesPage(props: RouteProps): Promise<ReactNode> {
  return withView('/alerts/rules', props, renderRules);
}

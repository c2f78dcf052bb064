import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { describeSilence } from '@/lib/core/alerts/kinds';
import type { Silence } from '@/lib/core/answers';
import { sharedReader } from '@/lib/core/reader';
import { type RouteProps, withView } from '../../_components/report/guard';
import { Heading } from '../../_components/report/heading';
import { Allowed } from '../../_components/ui/allowed';
import { Badge } from '../../_components/ui/badge';
import { Card, Nothing } from '../../_components/ui/card';
import { CsvButton } from '../../_components/ui/csv-button';
import { WriteButton } from '../../_components/ui/write-form';
import { formatMoment } from '../../_lib/dates';
import { csvLink } from '../../_lib/links';
import type { View } from '../../_lib/view';
import styles from '../alerts.module.css';
import { KnownNames } from '../known-names';
import { AlertTabs } from '../tabs';
import { SilenceForm } from './silence-form';

export const metadata: Metadata = { title: 'Silences' };

function Row({ silence, zone }: { silence: Silence; zone: string }): ReactNode {
  const { id, comment, startsAt, endsAt, active } = silence;
  const what = describeSilence(silence.matchers);
  return (
    <li>
      <div className={styles.body}>
        <div className={styles.line}>
          <h3>
            <bdi>{what}</bdi>
          </h3>
          {!active && <Badge>Expired</Badge>}
        </div>
        {comment && <p>{comment}</p>}
        <p className={styles.meta}>
          {formatMoment(startsAt, zone)} – {formatMoment(endsAt, zone)}
        </p>
      </div>
      {active && (
        <Allowed right="act">
          <WriteButton label={`End now: ${what}`} write={{ method: 'DELETE', route: `silences?id=${id}` }}>
            End now
          </WriteButton>
        </Allowed>
      )}
    </li>
  );
}

async function renderSilences(view: View): Promise<ReactNode> {
  const silences = await sharedReader().silences();
  const csv = <CsvButton href={csvLink('silences')} />;
  return (
    <>
      <Heading title="Alerts" question="What is muted, and until when?" actions={csv} />
      <AlertTabs place={view} />
      <Card title="Silences" note="A silenced alert is still listed, but notifies nobody.">
        {silences.length === 0 && <Nothing>Nothing is silenced.</Nothing>}
        <ul className={styles.list}>
          {silences.map((silence) => (
            <Row key={silence.id} silence={silence} zone={view.query.tz} />
          ))}
        </ul>
      </Card>
      <Allowed right="act">
        <Card title="New silence" note="It mutes the alerts that match every field you fill in.">
          <SilenceForm key={silences.length} />
          <KnownNames />
        </Card>
      </Allowed>
    </>
  );
}

export default function SilencesPage(props: RouteProps): Promise<ReactNode> {
  return withView('/alerts/silences', props, renderSilences);
}

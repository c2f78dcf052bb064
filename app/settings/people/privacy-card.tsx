import type { ReactNode } from 'react';
import type { Privacy } from '@/lib/core/answers';
import { Card } from '../../_components/ui/card';
import { WriteButton } from '../../_components/ui/write-form';

export function PrivacyCard({ limitPersonFigures: limited }: Privacy): ReactNode {
  const toggle = (
    <WriteButton
      write={{ method: 'PUT', route: 'privacy', body: { limitPersonFigures: !limited } }}
      confirm={limited ? 'Show each person’s figures to everybody who can read?' : undefined}
    >
      {limited ? 'Show them to everybody' : 'Limit them'}
    </WriteButton>
  );
  return (
    <Card title="Per-person figures" actions={toggle}>
      <p className="muted">
        {limited
          ? 'Limited: each person’s cost, sessions, alerts and machines are seen only by them and by admins. Totals stay whole, and messages to channels name nobody. Somebody who changes team leaves their earlier work with the old one.'
          : 'Everybody who can read sees each person’s cost, sessions and alerts. You can limit those to that person and admins.'}
      </p>
    </Card>
  );
}

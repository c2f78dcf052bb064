'use client';

import type { ReactNode } from 'react';
import { ALERT_KINDS, alertKindLabel } from '@/lib/core/alerts/kinds';
import type { ChannelRow, ChannelType } from '@/lib/core/answers';
import { DEFAULT_SUBSCRIPTION } from '@/lib/core/notices';
import { ButtonLink } from '../../_components/ui/button';
import type { Write } from '../../_components/ui/use-write';
import { WriteButton, WriteForm } from '../../_components/ui/write-form';
import { ALERT_LEVELS, TYPE_LABELS } from './labels';
import { TargetFields, targetOf } from './target-fields';

interface Props {
  type: ChannelType;
  /** Absent for a new one. */
  channel?: ChannelRow;
  back: string;
}

export function ChannelForm({ type, channel, back }: Props): ReactNode {
  const { alerts, kinds, resolved, review } = channel?.wants ?? DEFAULT_SUBSCRIPTION;
  const route = channel ? `channels?id=${channel.id}` : 'channels';

  function writeOf(data: FormData): Write {
    const wants = {
      alerts: data.get('alerts'),
      kinds: data.getAll('kind'),
      resolved: data.has('resolved'),
      review: data.has('review'),
    };
    return {
      method: channel ? 'PATCH' : 'POST',
      route,
      body: { name: data.get('name'), wants, target: targetOf(type, data) },
    };
  }
  const actions = (
    <>
      <ButtonLink href={back}>Cancel</ButtonLink>
      {channel && (
        <WriteButton
          look="quiet"
          write={{ method: 'DELETE', route }}
          next={back}
          confirm="Remove this channel, its log and its waiting messages?"
        >
          Remove
        </WriteButton>
      )}
    </>
  );
  return (
    <WriteForm label="Channel" submit="Save channel" writeOf={writeOf} next={back} actions={actions}>
      <fieldset aria-label="What it is called">
        <label>
          Name
          <input
            name="name"
            defaultValue={channel?.name ?? TYPE_LABELS[type]}
            maxLength={80}
            required
            autoComplete="off"
          />
        </label>
      </fieldset>
      <TargetFields type={type} channel={channel} />
      <fieldset aria-label="What it gets">
        <label>
          It gets
          <select name="alerts" defaultValue={alerts}>
            {Object.entries(ALERT_LEVELS).map(([level, label]) => (
              <option key={level} value={level}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label>
          <input type="checkbox" name="resolved" defaultChecked={resolved} /> Also when an alert ends
        </label>
        <label>
          <input type="checkbox" name="review" defaultChecked={review} /> The weekly review
        </label>
      </fieldset>
      <details open={kinds.length > 0}>
        <summary className="muted">Only some kinds of alert</summary>
        <fieldset aria-label="Kinds. With none ticked it gets all.">
          {ALERT_KINDS.map((kind) => (
            <label key={kind}>
              <input type="checkbox" name="kind" value={kind} defaultChecked={kinds.includes(kind)} />
              {alertKindLabel(kind)}
            </label>
          ))}
        </fieldset>
      </details>
    </WriteForm>
  );
}

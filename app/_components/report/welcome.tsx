import type { ReactNode } from 'react';
import type { Status } from '@/lib/core/answers';
import { currentVisit } from '@/lib/core/visit';
import { Allowed } from '../ui/allowed';
import { Badge } from '../ui/badge';
import { ButtonLink } from '../ui/button';
import { Card } from '../ui/card';
import { Message } from '../ui/message';
import { BilledOnly } from './billed-only';
import styles from './report.module.css';

export function Followed({ following }: Pick<Status, 'following'>): ReactNode {
  if (following.length === 0) {
    return (
      <p className="muted">
        This server follows no folder. Without <code>--no-watch</code>, <code>harnessmeter serve</code> follows this
        machine’s agents.
      </p>
    );
  }
  return (
    <ul className={styles.folders}>
      {following.map(({ path, exists }) => (
        <li key={path}>
          <code>{path}</code>
          {exists ? <Badge>Following</Badge> : <Badge tone="warn">Not there yet</Badge>}
        </li>
      ))}
    </ul>
  );
}

function Command({ args }: { args: string }): ReactNode {
  return (
    <>
      <code className={styles.command}>harnessmeter {args}</code>
      <p>
        From a clone: <code>npm start -- {args}</code>
      </p>
    </>
  );
}

/** On a team server, data comes from people's laptops. */
function TeamWelcome(): ReactNode {
  return (
    <Card title="No data yet" note="Numbers appear once a laptop is enrolled. This page updates by itself.">
      <div className={styles.ways}>
        <Allowed right="act">
          <div>
            <h3>Enrol your laptop</h3>
            <p>One command sends counts and names from the projects you choose: no prompts and no code.</p>
            <ButtonLink href="/settings/account">Get the command</ButtonLink>
          </div>
        </Allowed>
        <Allowed right="admin">
          <div>
            <h3>Invite the team</h3>
            <p>Each person gets a link, and then a command of their own.</p>
            <ButtonLink href="/settings/people">Invite people</ButtonLink>
          </div>
        </Allowed>
      </div>
    </Card>
  );
}

export function Welcome({ status }: { status: Status }): ReactNode {
  if (status.importing || status.analysing) {
    return <Message title="Reading your history">The first numbers appear here in a moment.</Message>;
  }
  if (currentVisit().mode === 'team') {
    return (
      <>
        <BilledOnly />
        <TeamWelcome />
      </>
    );
  }
  return (
    <>
      <BilledOnly />
      <Card title="No data yet" note="There are three ways to get some. This page updates by itself.">
        <div className={styles.ways}>
          <div>
            <h3>Use an agent</h3>
            <p>Claude Code, Codex and Gemini CLI sessions show up within seconds.</p>
            <Followed following={status.following} />
          </div>
          <div>
            <h3>Import transcripts</h3>
            <p>A client’s home, its history folder, one file, or a provider’s billing CSV.</p>
            <Command args="import PATH" />
          </div>
          <div>
            <h3>Try the demo</h3>
            <p>A generated team, in a throw-away database.</p>
            <Command args="demo" />
          </div>
        </div>
      </Card>
    </>
  );
}

'use client';

import type { ReactNode } from 'react';
import { Button } from './_components/ui/button';
import { Message } from './_components/ui/message';

export default function Failure({ retry }: { retry: () => void }): ReactNode {
  return (
    <Message page title="This page could not be loaded" actions={<Button onClick={retry}>Try again</Button>}>
      The terminal that runs Harnessmeter shows the cause. Check that the server and its database are up.
    </Message>
  );
}

import type { ReactNode } from 'react';
import { ButtonLink } from './_components/ui/button';
import { Message } from './_components/ui/message';

export default function NotFound(): ReactNode {
  return (
    <Message page title="Page not found" actions={<ButtonLink href="/">Go to the overview</ButtonLink>}>
      There is nothing at this address.
    </Message>
  );
}

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink, type Look } from './button';

interface Props extends Look {
  href: string;
  /** What the file holds, where a page has several. */
  of?: string;
  fileName?: string;
}

export function CsvButton({ href, of = 'this page', fileName = '', look }: Props): ReactNode {
  const label = `Export ${of} as CSV`;
  return (
    <ButtonLink href={href} download={fileName} look={look} aria-label={label} title={label}>
      <Download />
      <span data-optional>CSV</span>
    </ButtonLink>
  );
}

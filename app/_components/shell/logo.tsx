import type { ReactNode } from 'react';

export function Logo({ size }: { size: number }): ReactNode {
  // biome-ignore lint/performance/noImgElement: next/image would add a script to every page, for nothing.
  return <img src="/icon.svg" alt="" width={size} height={size} />;
}

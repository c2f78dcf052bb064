import type { Components } from '@/lib/core/answers';
import { sumOf } from '@/lib/core/collections';
import { countOf } from '@/lib/core/format';
import type { Candidate } from './candidate';

const MOST_NAMED = 3;

/** Only what has earned `may-delete` and awaits a decision. A server's or a plugin's rent covers its parts. */
export function componentCandidates({ rows }: Components): Candidate[] {
  const flagged = rows
    .filter(({ verdict, needsDecision, rentUsd }) => verdict === 'may-delete' && needsDecision && rentUsd)
    .sort((a, b) => (b.rentUsd ?? 0) - (a.rentUsd ?? 0));
  if (flagged.length === 0) return [];
  const named = flagged.slice(0, MOST_NAMED).map(({ name }) => name);
  const listed = new Intl.ListFormat('en').format(
    flagged.length > MOST_NAMED ? [...named, `${flagged.length - MOST_NAMED} more`] : named,
  );
  return [
    {
      area: 'components',
      title: `Retire ${countOf(flagged.length, 'component')}`,
      evidence: `The team's sessions show that ${listed} may be deleted. Each adds tokens to every request.`,
      change: 'Read the evidence, remove them from the harness, and record the decision.',
      aloneUsd: sumOf(flagged, ({ rentUsd }) => rentUsd ?? 0),
      overlapUsd: null,
      page: '/components',
    },
  ];
}

import type { ComponentKind } from '../vocabulary';

const words = (...stems: string[]): RegExp => new RegExp(`(?<![a-z])(?:${stems.join('|')})(?![a-z])`, 'i');

const VERIFIER = words(
  ...['review(?:er)?s?', 'verif(?:y|ier|ication)', 'audit(?:or)?', 'critic', 'qa', 'inspector', 'judge', 'evaluator'],
  ...['checker', 'quality[-_]gate', '리뷰어?', '검증자?', '검수자?'],
);
/** `review-fixer` acts on a review, and `audit-log` keeps a record. Neither checks anything. */
const OTHER_WORK = words(
  ...['fix(?:er)?', 'apply', 'address', 'resolver?', 'respon(?:d|der|se)', 'log(?:ger)?', 'with'],
  ...['writer', 'author', 'builder', 'automator', '(?<!qa[-_])engineer'],
);
const GUARD = words(
  ...['(?:safe)?guard(?:rail)?s?', 'block(?:er)?', 'protect(?:ion)?', 'deny', 'prevent', 'safety', 'secrets?'],
  ...['dangerous', 'destructive', 'firewall', 'gitleaks', '차단'],
);

/** What a component is for, by its name alone. A plugin's name and a hook's event play no part. */
export function roleByName(kind: ComponentKind, name: string): 'verifier' | 'guard' | null {
  if (!['skill', 'agent', 'command', 'hook', 'rule'].includes(kind)) return null;
  const own = (name.split(/[:/]/).at(-1) ?? '').replace(/([a-z])([A-Z])/g, '$1-$2');
  if (GUARD.test(own)) return 'guard';
  return kind !== 'rule' && VERIFIER.test(own) && !OTHER_WORK.test(own) ? 'verifier' : null;
}

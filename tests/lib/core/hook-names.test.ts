import { expect, test } from 'vitest';
import { hookScriptName } from '@/lib/core/harness/hook-names';

test.each([
  ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh --token abc', 'guard.sh'],
  ['API_KEY=secret python3 -u .claude/hooks/check.py secret', 'check.py'],
  ['cd "$CLAUDE_PROJECT_DIR" && uv run hooks/notify.py', 'notify.py'],
  ['npx prettier --write secret.ts', 'prettier'],
  ['bash -c "curl -H secret x"', 'bash'],
  ['curl -H "Authorization: secret" example.test/a.sh', 'curl'],
  ['node C:\\hooks\\format.mjs', 'format.mjs'],
  ['https://user:secret@hooks.example.test/secret?key=secret', 'hooks.example.test'],
  ['"Check that the work is done"', null],
])('%s goes by %s', (command, name) => {
  expect(hookScriptName(command)).toBe(name);
});

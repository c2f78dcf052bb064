// What a client runs at each event: `node DATA_FOLDER/harnessmeter-hook.cjs CLIENT [--status-line]`.
import { spoolIn } from '@/collectors/runtime/spool';
import { recordEvent, recordStatus } from './record';
import { echo, readInput } from './streams';

const [client = '', mode] = process.argv.slice(2);
try {
  const input = readInput();
  if (mode === '--status-line') {
    // First, because the user's own status line is waiting for it.
    echo(input);
    recordStatus(spoolIn(__dirname), client, input);
  } else {
    recordEvent(spoolIn(__dirname), client, input);
  }
} catch {
  // Any output or failure would show in the agent's terminal, or even reach its model.
}

// What a client runs at each event: `node DATA_FOLDER/harnessmeter-hook.cjs CLIENT [--status-line]`.
import fs from 'node:fs';
import { spoolIn } from '@/collectors/runtime/spool';
import { collectorFolderIn, enrolmentIn } from '@/lib/installation/collector-places';
import { recordEvent, recordStatus, type Spools } from './record';
import { echo, readInput } from './streams';
import { wakeCollector } from './wake';

const [client = '', mode] = process.argv.slice(2);
try {
  const input = readInput();
  const [local, collector] = [spoolIn(__dirname), collectorFolderIn(__dirname)];
  const enrolled = fs.existsSync(enrolmentIn(collector));
  // Draining empties a spool, so the collector and a local server each have their own.
  const spools: Spools = enrolled ? [spoolIn(collector), ...(fs.existsSync(local) ? [local] : [])] : [local];
  if (mode === '--status-line') {
    // First, because the user's own status line is waiting for it.
    echo(input);
    recordStatus(spools, client, input);
  } else {
    recordEvent(spools, client, input);
  }
  if (enrolled) wakeCollector(collector);
} catch {
  // Any output or failure would show in the agent's terminal, or even reach its model.
}

import { instant } from '@/lib/core/instants';
import type { LineFile } from '../disk';
import type { Random } from '../random';

/** The keys that end every entry of one file. */
export interface Envelope {
  session_id?: string;
  userType: 'external';
  entrypoint: 'cli' | 'sdk-cli';
  cwd: string;
  sessionId: string;
  version: string;
  gitBranch: string;
}

/** An entry without its envelope, which is what a fork or a branch copies. */
export interface Entry {
  uuid: string;
  body: string;
}

function members(object: object): string {
  return JSON.stringify(object).slice(1, -1);
}

/** One JSONL file. Keys are written in the client's order, and undefined ones are left out. */
export class Transcript {
  lastUuid: string | undefined;
  firstUuid: string | undefined;
  entries = 0;
  /** Set it to collect the entries that follow, for a copy. */
  kept: Entry[] | undefined;
  private ending: string;

  constructor(
    readonly file: LineFile,
    private readonly random: Random,
    private envelope: Envelope,
    private readonly sidechain: boolean,
  ) {
    this.ending = members(envelope);
  }

  /** Changes the envelope of the entries that follow. */
  restamp(change: Partial<Envelope>): void {
    this.envelope = { ...this.envelope, ...change };
    this.ending = members(this.envelope);
  }

  /** A line of the conversation, chained to the one before. Its uuid and timestamp go between `head` and `tail`. */
  entry(at: number, head: object, tail?: object): string {
    const uuid = this.random.uuid();
    const parent = this.lastUuid ? `"${this.lastUuid}"` : 'null';
    const rest = tail ? members(tail) : '';
    const body = `{"parentUuid":${parent},"isSidechain":${this.sidechain},${members(head)},"uuid":"${uuid}","timestamp":"${instant(at)}"${rest && ','}${rest}`;
    this.put({ uuid, body });
    return uuid;
  }

  /** Writes an entry as it is, with `mark` after the envelope. */
  put(entry: Entry, mark?: object): void {
    this.file.write(`${entry.body},${this.ending}${mark ? `,${members(mark)}` : ''}}`);
    this.kept?.push(entry);
    this.firstUuid ??= entry.uuid;
    this.lastUuid = entry.uuid;
    this.entries++;
  }

  /** A bookkeeping line, outside the conversation. */
  note(line: object): void {
    this.file.write(JSON.stringify(line));
  }
}

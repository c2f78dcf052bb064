// PGlite dies if it has to wait for the data of a COPY FROM STDIN. So the driver is told to go ahead in its name, and
// the statement is held back until all its data is there.

/** Runs messages of Postgres's protocol, and gives the replies. */
export type Exchange = (messages: Buffer) => Promise<Buffer>;

/** A message starts with its type and its length. */
const HEAD_BYTES = 5;
const [OPENING, ENDING] = ['copy "', ' from stdin\0'];
const GO_AHEAD = Buffer.from('G\0\0\0\x07\0\0\0');
const [DONE, FAILED] = Buffer.from('cf');

const endOf = (bytes: Buffer, start: number): number => start + 1 + bytes.readInt32BE(start + 1);

function isComplete(bytes: Buffer): boolean {
  for (let start = 0; start + HEAD_BYTES <= bytes.length; start = endOf(bytes, start)) {
    if (bytes[start] === DONE || bytes[start] === FAILED) return endOf(bytes, start) <= bytes.length;
  }
  return false;
}

export function withCopyIn(exchange: Exchange): Exchange {
  let held: Buffer | undefined;
  return async (messages) => {
    if (held) {
      const whole = Buffer.concat([held, messages]);
      held = isComplete(whole) ? undefined : whole;
      const replies = held ? Buffer.alloc(0) : await exchange(whole);
      return replies[0] === GO_AHEAD[0] ? replies.subarray(endOf(replies, 0)) : replies;
    }
    // Users' text never ends what the driver sends: parameters are followed by other messages.
    if (!messages.subarray(-ENDING.length).includes(ENDING)) return exchange(messages);
    const start = messages.lastIndexOf(OPENING) - HEAD_BYTES;
    held = messages.subarray(start);
    return start > 0 ? Buffer.concat([await exchange(messages.subarray(0, start)), GO_AHEAD]) : GO_AHEAD;
  };
}

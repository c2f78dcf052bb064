// PGlite dies if it has to wait for the data of a COPY. So the data comes in the statement, as in a psql script, and is
// handed over here together with it.

/** Runs messages of Postgres's protocol, and gives the replies. */
export type Exchange = (messages: Buffer) => Promise<Buffer>;

/** A message starts with its type and its length. */
const HEAD_BYTES = 5;
const [OPENING, DIVIDER] = ['copy "', ' from stdin;\n'];
const [QUERY, GO_AHEAD] = Buffer.from('QG');

const endOf = (bytes: Buffer, start: number): number => start + 1 + bytes.readUInt32BE(start + 1);

function message(type: string, ...parts: Buffer[]): Buffer {
  const whole = Buffer.concat([Buffer.alloc(HEAD_BYTES, type), ...parts]);
  whole.writeUInt32BE(whole.length - 1, 1);
  return whole;
}

/** Replaces whole messages. The driver never sends part of one, and its first has no type, so that passes as it is. */
function mapMessages(bytes: Buffer, replace: (one: Buffer) => Buffer[]): Buffer {
  const parts: Buffer[] = [];
  let start = 0;
  for (; start + HEAD_BYTES <= bytes.length && bytes[start] !== 0; start = endOf(bytes, start))
    parts.push(...replace(bytes.subarray(start, endOf(bytes, start))));
  return Buffer.concat([...parts, bytes.subarray(start)]);
}

export function withCopyIn(exchange: Exchange): Exchange {
  return async (messages) => {
    let isCopy = false;
    const sent = mapMessages(messages, (one) => {
      const text = one.subarray(HEAD_BYTES);
      if (one[0] !== QUERY || text.toString('latin1', 0, OPENING.length) !== OPENING) return [one];
      isCopy = true;
      const data = text.indexOf(DIVIDER) + DIVIDER.length;
      return [message('Q', text.subarray(0, data), Buffer.of(0)), message('d', text.subarray(data, -1)), message('c')];
    });
    const replies = await exchange(sent);
    return isCopy ? mapMessages(replies, (one) => (one[0] === GO_AHEAD ? [] : [one])) : replies;
  };
}

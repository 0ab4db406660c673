const NEWLINE = 0x0a;

export interface Reply {
  readonly output: Buffer;
  readonly code: number;
  readonly complaint: string;
}

/**
 * Returns the function that takes the far shell's output, in chunks that may end anywhere, and gives the number of bytes
 * that it is holding. A reply is any bytes, then a line of the mark, an exit code and a complaint.
 */
export function replyParser(mark: string, reply: (reply: Reply) => void): (chunk: Buffer) => number {
  const end = Buffer.from(`\n${mark} `);
  /** What is known to be output. */
  let output: Buffer[] = [];
  let held = 0;
  let rest: Buffer = Buffer.alloc(0);

  return (chunk) => {
    rest = Buffer.concat([rest, chunk]);
    for (;;) {
      const at = rest.indexOf(end);
      const lineEnd = at === -1 ? -1 : rest.indexOf(NEWLINE, at + end.length);
      const sure = at === -1 ? Math.max(0, rest.length - end.length) : at;
      output.push(rest.subarray(0, sure));
      held += sure;
      if (lineEnd === -1) {
        rest = rest.subarray(sure);
        return held + rest.length;
      }
      const [code, complaint = ''] = rest.toString('utf8', at + end.length, lineEnd).split(/ (.*)/s);
      const whole = Buffer.concat(output);
      output = [];
      held = 0;
      rest = rest.subarray(lineEnd + 1);
      reply({ output: whole, code: Number(code), complaint: complaint.trim() });
    }
  };
}

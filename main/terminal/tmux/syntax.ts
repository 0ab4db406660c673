const BACKSLASH = 0x5c;
const ZERO = 0x30;

/** One argument of a tmux command. Nothing in it is expanded, and it holds no line break. It cannot hold a NUL. */
export function quote(text: string): string {
  const octal = (char: string): string =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `"${text.replace(/[^\w ,./:=@+-]/gu, octal)}"`;
}

/** For the arguments that tmux reads as formats, such as a working folder. */
export function literal(text: string): string {
  return text.replaceAll('#', '##');
}

/** Undoes control mode's `\ooo`, in place: the result is the start of the same memory. */
export function unescapeOutput(escaped: Buffer): Buffer {
  let length = 0;
  for (let at = 0; at < escaped.length; at++) {
    let byte = escaped[at] as number;
    if (byte === BACKSLASH) {
      byte = 0;
      for (const end = at + 3; at < end; ) byte = byte * 8 + (escaped[++at] ?? ZERO) - ZERO;
    }
    escaped[length++] = byte;
  }
  return escaped.subarray(0, length);
}

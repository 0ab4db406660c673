import type { Terminal } from '@xterm/headless';

/** Enough for a notification. */
const LONGEST = 300;

/** Reports each bell, with no text, and each notification in iTerm2's, kitty's or rxvt's form. */
export function watchAlerts(terminal: Terminal, alert: (text: string) => void): void {
  terminal.onBell(() => alert(''));
  const readers = { 9: readITerm, 99: kittyReader(), 777: readRxvt };
  for (const [code, read] of Object.entries(readers)) {
    terminal.parser.registerOscHandler(Number(code), (data) => {
      const text = read(data);
      if (text !== null)
        alert(
          text
            .slice(0, LONGEST)
            .replace(/\p{Cc}+/gu, ' ')
            .trim(),
        );
      return true;
    });
  }
}

/** A number alone in the first field makes it one of ConEmu's commands, such as a progress bar. */
function readITerm(data: string): string | null {
  return /^\d+(;|$)/.test(data) ? null : data;
}

function readRxvt(data: string): string | null {
  const [command, title, ...body] = data.split(';');
  return command === 'notify' ? [title, body.join(';')].filter(Boolean).join(': ') : null;
}

/** One notification may come in parts, and other payloads are queries, icons and buttons. */
function kittyReader(): (data: string) => string | null {
  let parts = { title: '', body: '' };
  return (data) => {
    const [metadata = '', ...rest] = data.split(';');
    const {
      p: part = 'title',
      d: done,
      e: encoded,
    } = Object.fromEntries(metadata.split(':').map((field) => field.split('=')));
    const payload = encoded === '1' ? Buffer.from(rest.join(';'), 'base64').toString() : rest.join(';');
    if (part === 'title') parts.title = (parts.title + payload).slice(0, LONGEST);
    if (part === 'body') parts.body = (parts.body + payload).slice(0, LONGEST);
    if (done === '0') return null;
    const text = [parts.title, parts.body].filter(Boolean).join(': ');
    parts = { title: '', body: '' };
    return text || null;
  };
}

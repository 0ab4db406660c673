import type { TerminalListener } from '../machines/machine';

/**
 * Keeps a new terminal's output until its opener has it and can answer. ConPTY starts with a query and waits seconds
 * for the reply, and outside Linux there is a process table to read before the opener is given the terminal.
 */
export function heldListener(listener: TerminalListener): TerminalListener & { release(): void } {
  let held: (() => void)[] | null = [];
  const pass = (event: () => void): void => void (held ? held.push(event) : event());
  return {
    data: (data) => pass(() => listener.data(data)),
    redraw: (text) => pass(() => listener.redraw(text)),
    exit: (code) => pass(() => listener.exit(code)),
    release() {
      const events = held ?? [];
      held = null;
      for (const event of events) event();
    },
  };
}

import { Refusal } from '../../../app/refusal';
import type { Command } from '../machine';

/** A machine cannot be reached, or no longer. */
export class Disconnected extends Refusal {
  /**
   * `passing`: it may mend by itself. `halted`: so may this, and nothing runs there meanwhile. `lasting`: trying again
   * unasked would not help, or might lock the user out.
   */
  readonly outlook: 'passing' | 'halted' | 'lasting';

  constructor(message: string, outlook: Disconnected['outlook'] = 'passing') {
    super(message);
    this.outlook = outlook;
  }
}

/** For `catch`, where a lost link is told of already and the work is done again once it is back. */
export function unlessDisconnected(failed: (error: unknown) => void = rethrow): (error: unknown) => void {
  return (error) => (error instanceof Disconnected ? undefined : failed(error));
}

function rethrow(error: unknown): never {
  throw error;
}

/** `link` is the first, and lasts as long as the connection. The others come and go. */
export type ChannelKind = 'link' | 'pipes' | 'terminal';

/** One connection's way of running a program on another machine. */
export interface Transport {
  /** The local command that runs `argv` there, joined to its own streams. `argv` shows in `ps`, on both sides. */
  command(kind: ChannelKind, argv: readonly string[]): Command;
  /** Whether the link is asking the user something, which may take them any time. */
  readonly asking?: boolean;
  /** Aborts, with a `Disconnected`, when the user gives up a login. */
  readonly cancelled?: AbortSignal;
  /** Why the link could not be made, or has ended, given what it printed. */
  explain(complaint: string): Promise<Disconnected>;
  close?(): void;
}

export function connectionLost(to: string, complaint: string): string {
  return `The connection to ${to} ${complaint.trim() ? `failed: ${lastLine(complaint)}` : 'was lost.'}`;
}

export function lastLine(text: string): string {
  return text.trim().split('\n').at(-1)?.trim() ?? '';
}

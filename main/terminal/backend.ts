import type { BackendName } from '../../app/protocol/views';
import type { Command, TerminalListener, TerminalProcess, TerminalSize } from '../machines/machine';

/** What holds the terminals of agents' processes. `name` is the agent's id. */
export interface Backend {
  readonly name: BackendName;
  open(name: string, command: Command, size: TerminalSize, listener: TerminalListener): Promise<TerminalProcess>;
  /**
   * Takes up a terminal that an earlier engine left running, or gives null. The listener first hears output that
   * redraws it, and then its exit if it has ended meanwhile.
   */
  attach(
    name: string,
    process: Pick<TerminalProcess, 'pid' | 'stamp'>,
    listener: TerminalListener,
  ): Promise<TerminalProcess | null>;
}

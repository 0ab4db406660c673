import { join } from 'node:path';
import { Refusal } from '../../app/refusal';
import { resolveSetting } from '../../app/settings/resolve';
import { terminalColours } from '../../app/terminal-colours';
import { processStamp } from '../machines/process-table';
import { endProcessTree } from '../machines/process-tree';
import type { Backend } from '../terminal/backend';
import { findTmux, OLDEST_TMUX } from '../terminal/tmux/find-tmux';
import { TmuxBackend } from '../terminal/tmux/tmux-backend';
import type { Context } from './context';

/** The two ways to hold a terminal, and which one an agent gets. */
export class Backends {
  readonly #context: Context;
  readonly #pty: Backend;
  #tmux: Promise<TmuxBackend | null> | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#pty = {
      name: 'pty',
      open: (_name, command, size, listener) => context.machine.openTerminal(command, size, listener),
      // The terminal went with the last engine, but a program that ignores SIGHUP did not, and must not run twice.
      async attach(_name, { pid, stamp }) {
        if (stamp !== undefined && stamp === (await processStamp(pid))) await endProcessTree(pid);
        return null;
      },
    };
  }

  /** The one that the agent was made with, or else the setting's. */
  async choose(own: Backend['name'] | null): Promise<Backend> {
    const wanted = own ?? resolveSetting('terminal.backend', this.#context.settings.scopes).value;
    const tmux = wanted === 'pty' ? null : await this.#findTmux();
    if (wanted !== 'tmux' || tmux) return tmux ?? this.#pty;
    throw new Refusal(`The tmux back end needs tmux ${OLDEST_TMUX} or later on your PATH. Install it, or choose pty.`);
  }

  /** The one that held an earlier launch, if it is still to be had. */
  async named(name: Backend['name']): Promise<Backend | null> {
    return name === 'pty' ? this.#pty : this.#findTmux();
  }

  async close(): Promise<void> {
    await (await this.#tmux)?.close();
  }

  #findTmux(): Promise<TmuxBackend | null> {
    const { host, machine, theme } = this.#context;
    const setUp = async (): Promise<TmuxBackend | null> => {
      const found = await findTmux(machine);
      if (!found || found.version < OLDEST_TMUX) return null;
      const folder = join(host.home, 'tmux');
      await machine.write(join(folder, 'tmux.conf'), (await machine.readText(join(host.resources, 'tmux.conf'))) ?? '');
      return new TmuxBackend({ ...found, machine, folder }, () => terminalColours[theme()]);
    };
    this.#tmux ??= setUp();
    return this.#tmux;
  }
}

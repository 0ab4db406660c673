import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { terminalColours } from '../../../app/terminal-colours';
import type { Machine } from '../../machines/machine';
import { join } from '../../machines/paths';
import { pathOf } from '../../machines/wording';
import type { Backend } from '../../terminal/backend';
import { findTmux, OLDEST_TMUX } from '../../terminal/tmux/find-tmux';
import { TmuxBackend } from '../../terminal/tmux/tmux-backend';
import type { Context } from '../context';

/** The two ways to hold a terminal on one machine, and which one an agent gets. */
export class Backends {
  readonly #context: Context;
  readonly #machine: Machine;
  readonly #folder: string;
  readonly #pty: Backend;
  #found: TmuxBackend | null = null;
  #tmux: Promise<TmuxBackend | null> | undefined;

  /** `folder` is for tmux's socket and config. */
  constructor(context: Context, machine: Machine, folder: string) {
    this.#context = context;
    this.#machine = machine;
    this.#folder = folder;
    this.#pty = {
      name: 'pty',
      open: (_name, command, size, listener) => machine.openTerminal(command, size, listener),
      // The terminal went with the last engine, but a program that ignores SIGHUP did not, and must not run twice.
      async attach(_name, { pid, stamp }) {
        if (stamp !== undefined && stamp === (await machine.processStamp(pid))) await machine.endProcessTree(pid);
        return null;
      },
    };
  }

  /** The one that the agent was made with, or else the setting's. */
  async choose(own: Backend['name'] | null): Promise<Backend> {
    const wanted = own ?? resolveSetting('terminal.backend', this.#context.settings.scopes).value;
    const tmux = wanted === 'pty' ? null : await this.#findTmux();
    if (wanted !== 'tmux' || tmux) return tmux ?? this.#pty;
    throw new Refusal(
      `The tmux back end needs tmux ${OLDEST_TMUX} or later on ${pathOf(this.#machine)}. Install it, or choose pty.`,
    );
  }

  /** The one that held an earlier launch, if it is still to be had. */
  async named(name: Backend['name']): Promise<Backend | null> {
    return name === 'pty' ? this.#pty : this.#findTmux();
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#tmux]);
    await this.#found?.close();
  }

  /** Its machine is cut off. */
  abandon(): void {
    this.#found?.abandon();
  }

  /** What an agent lacks there, for want of tmux. On this computer that is no surprise. */
  limitationsOf(backend: Backend | null): string[] {
    const { name } = this.#machine;
    if (name === undefined || backend?.name !== 'pty') return [];
    return [
      `It does not run under tmux on ${name}, so it ends when the connection drops, and is resumed afterwards. It needs tmux ${OLDEST_TMUX} or later there to carry on meanwhile.`,
    ];
  }

  #findTmux(): Promise<TmuxBackend | null> {
    const { host, sites, theme } = this.#context;
    const machine = this.#machine;
    const folder = this.#folder;
    const setUp = async (): Promise<TmuxBackend | null> => {
      const found = await findTmux(machine);
      if (!found || found.version < OLDEST_TMUX) return null;
      const config = await sites.here.machine.readText(join(host.resources, 'tmux.conf'));
      await machine.write(join(folder, 'tmux.conf'), config ?? '');
      this.#found = new TmuxBackend({ ...found, machine, folder }, () => terminalColours[theme()]);
      return this.#found;
    };
    this.#tmux ??= setUp();
    return this.#tmux;
  }
}

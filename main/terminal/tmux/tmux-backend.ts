import { setInterval as every } from 'node:timers/promises';
import type { Command, TerminalListener, TerminalProcess, TerminalSize } from '../../machines/machine';
import type { Backend } from '../backend';
import { ControlClient, type TmuxSetup } from './control-client';
import { type PaneAddress, type PaneOwner, TmuxPane } from './tmux-pane';
import { ADDRESS_FORMAT, shellCommand, windowCommands } from './window-command';

const LOOK_EVERY = 1000;

type NamedAddress = PaneAddress & { readonly name: string };

/** Terminals that outlive the engine: one window for each agent, on a private tmux server. */
export class TmuxBackend implements Backend {
  readonly name = 'tmux';
  readonly #setup: TmuxSetup;
  readonly #colours: () => { readonly foreground: string; readonly background: string };
  readonly #panes = new Map<string, TmuxPane>();
  readonly #owner: PaneOwner;
  #client: ControlClient | null = null;
  #closed = false;

  constructor(setup: TmuxSetup, colours: () => { readonly foreground: string; readonly background: string }) {
    this.#setup = setup;
    this.#colours = colours;
    this.#owner = {
      machine: setup.machine,
      version: setup.version,
      client: () => this.#connected(),
      // A new server gives out the same ids again.
      forget: (pane) => this.#panes.get(pane.address.pane) === pane && this.#panes.delete(pane.address.pane),
    };
  }

  async open(name: string, command: Command, size: TerminalSize, listener: TerminalListener): Promise<TerminalProcess> {
    // An engine that crashed as it started this agent may have left a launch that nothing knows of.
    for (const old of await this.#windows(name)) await this.#discard(old);
    const client = this.#connected();
    const [own = []] = await client.run('show-environment -g');
    const leaking = own.flatMap((line) => /^(?!PWD=)(\w+)=/.exec(line)?.[1] ?? []);
    const { foreground, background } = this.#colours();
    // tmux answers a program's question about colours from this.
    client.tell(`set-option -gw window-style "fg=${foreground},bg=${background}"`);
    if (command.env.SHELL) client.tell(shellCommand(command.env.SHELL));

    return new Promise((resolve, reject) => {
      client.send(windowCommands(name, command, size, leaking), (result) => {
        // The pane is known from this line of the stream on, so none of its output is missed.
        if (result instanceof Error) reject(result);
        else resolve(this.#add(addressOf(result.at(-1)?.[0] ?? ''), listener, true));
      });
    });
  }

  async attach(
    name: string,
    { pid }: Pick<TerminalProcess, 'pid'>,
    listener: TerminalListener,
  ): Promise<TerminalProcess | null> {
    const address = (await this.#windows(name)).find((window) => window.pid === pid);
    if (!address) return null;
    const pane = this.#add(address, listener, false);
    await pane.redraw();
    return pane;
  }

  /** Lets go of the server, and ends it unless an agent is left running there. */
  async close(): Promise<void> {
    const client = this.#client;
    this.#closed = true;
    if (!client) return;
    const [windows] = await Promise.allSettled([this.#windows()]);
    if (windows.status === 'fulfilled' && windows.value.length <= 1) client.tell('kill-server');
    await client.close();
  }

  /** Its machine is cut off. The panes run on, for another backend to take up. */
  abandon(): void {
    this.#closed = true;
  }

  #connected(): ControlClient {
    if (this.#client) return this.#client;
    const client = new ControlClient(this.#setup, {
      output: (pane, bytes) => this.#panes.get(pane)?.output(bytes),
      notification: ([what, ...words]) => {
        const pane = [...this.#panes.values()].find(({ address }) => words.includes(address.window));
        if (what === '%window-renamed') void pane?.redraw();
        else if (what?.endsWith('window-close')) void pane?.lose();
      },
    });
    this.#client = client;
    void this.#lookForDeaths(client);
    void client.closed.then(() => this.#recover());
    return client;
  }

  /**
   * The hook on a pane's death does not run if tmux misses the signal. A subscription would tell of that, but crashes
   * the server of tmux 3.3 if it falls due while its client is leaving.
   */
  async #lookForDeaths(client: ControlClient): Promise<void> {
    for await (const _ of every(LOOK_EVERY, undefined, { ref: false })) {
      if (this.#closed || this.#client !== client) return;
      const [dead = []] = await client.run('list-panes -a -F "#{?pane_dead,#{pane_id},}"').catch(() => []);
      for (const pane of this.#closed ? [] : dead) void this.#panes.get(pane)?.redraw();
    }
  }

  /** The client has gone without our asking. If the server has not, its panes are taken up again. */
  async #recover(): Promise<void> {
    if (this.#closed) return;
    const panes = [...this.#panes.values()];
    this.#client = null;
    this.#panes.clear();
    if (panes.length === 0) return;
    const windows = await this.#windows().catch(() => []);
    if (this.#closed) return;
    for (const pane of panes) {
      if (windows.some((window) => window.pane === pane.address.pane && window.pid === pane.pid)) {
        this.#panes.set(pane.address.pane, pane);
        void pane.redraw();
      } else {
        void pane.lose();
      }
    }
  }

  async #windows(name?: string): Promise<NamedAddress[]> {
    const [lines = []] = await this.#connected().run(`list-panes -a -F ${ADDRESS_FORMAT}`);
    return lines.map(addressOf).filter((window) => name === undefined || window.name === name);
  }

  async #discard({ pane, window, pid }: PaneAddress): Promise<void> {
    const client = this.#connected();
    const [[dead] = []] = await client.run(`display-message -p -t ${pane} "#{pane_dead}"`);
    // The pid of a pane that ended long ago may be another program's by now.
    if (dead === '0') await this.#setup.machine.endProcessTree(pid);
    client.tell(`kill-window -t ${window}`);
  }

  #add(address: PaneAddress, listener: TerminalListener, live: boolean): TmuxPane {
    const pane = new TmuxPane(this.#owner, address, listener, live);
    this.#panes.set(address.pane, pane);
    return pane;
  }
}

function addressOf(line: string): NamedAddress {
  const [pane = '', window = '', pid, name = ''] = line.split(' ');
  return { pane, window, pid: Number(pid), name };
}

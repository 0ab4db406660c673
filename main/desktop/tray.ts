import { app, Menu, Tray } from 'electron';
import { REVEAL_AGENT, titleOf } from '../../app/commands';
import type { AgentView } from '../../app/protocol/views';
import { iconPath } from './icons';

type Run = (command: string, agent?: string) => void;

/** The icon that stays when the window is closed. Its menu lists the agents that need the user. */
export class AgentTray {
  readonly #tray = new Tray(iconPath(process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png'));
  readonly #show: () => void;
  readonly #run: Run;
  #listed: string | undefined;

  constructor(show: () => void, run: Run) {
    this.#show = show;
    this.#run = run;
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.#tray.on('click', show);
  }

  list(agents: readonly AgentView[]): void {
    const waiting = agents.map(({ id, name }) => ({ id, label: name.replaceAll('&', '&&') }));
    // Agents change many times a second, and replacing a menu closes it.
    const listed = JSON.stringify(waiting);
    if (listed === this.#listed) return;
    this.#listed = listed;

    const summary = waiting.length === 0 ? 'No agent needs you' : `Needs you: ${waiting.length}`;
    this.#tray.setToolTip(`Bellows. ${summary}`);
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'Show Bellows', click: this.#show },
        { label: titleOf('agent.new'), click: () => this.#run('agent.new') },
        { type: 'separator' },
        { label: summary, enabled: false },
        ...waiting.map(({ id, label }) => ({ label, click: () => this.#run(REVEAL_AGENT, id) })),
        { type: 'separator' },
        { label: 'Quit Bellows', click: () => app.quit() },
      ]),
    );
  }
}

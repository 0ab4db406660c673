import { app, nativeTheme, powerMonitor, shell } from 'electron';
import ElectronStore from 'electron-store';
import { REVEAL_AGENT } from '../../app/commands';
import { needsYou } from '../../app/needs-you';
import type { AgentView, Notice } from '../../app/protocol/views';
import { resolveSetting } from '../../app/settings/resolve';
import type { Engine, Host } from '../engine/host';
import { startEngine } from '../engine/start';
import type { RunLog } from '../run-log';
import { DESKTOP_READY } from '../transport/installation';
import { joinEngine } from '../transport/joined-engine';
import { lockDataFolder } from '../transport/lock';
import { helpWithEditing } from './editing';
import { surviveFaults } from './faults';
import { installCommand } from './install-command';
import { keepAwake } from './keep-awake';
import { systemKeychain } from './keychain';
import { MainWindow } from './main-window';
import { installMenu } from './menu';
import { notify } from './notifications';
import { PagePort } from './page-port';
import { servePages } from './pages';
import { guardQuit } from './quit';
import { restrictPages } from './security';
import { AgentTray } from './tray';
import { watchWorkspace } from './workspace';

/** Opens the window onto this data folder's engine: its own, or that of a running `bellows serve`. */
export async function runDesktopApp(host: Host & { readonly log: RunLog }): Promise<void> {
  const { log } = host;
  restrictPages();
  app.on('web-contents-created', (_event, contents) => helpWithEditing(contents));
  servePages();
  const window = new MainWindow();
  const port = new PagePort(window);
  // The page loads in its own process while the engine starts in this one.
  const opened = window.open().then(
    () => null,
    (error: unknown) => ({ error }),
  );
  surviveFaults(log, window);
  const show = (): void => window.show();
  const run = (command: string, agent?: string): void => {
    show();
    engine.command(command, agent);
  };
  const actions = {
    installCommand: async () => window.ask(await installCommand(host.env)),
    showLog: () => shell.showItemInFolder(log.path),
    zoom: (step: number) => window.zoom(step),
  };
  let sound = false;
  const announce = (notice: Notice): void =>
    notify(notice, sound, {
      clicked: () => run(REVEAL_AGENT, notice.agent ?? undefined),
      failed: () => port.push({ type: 'notice', notice }),
    });

  const starting = startOwnEngine(host, { show, notify: announce, chooseFolder: () => window.chooseFolder() });
  let agents = (): AgentView[] => [];
  // Before anything is awaited: a quit with no guard would only hide the window.
  guardQuit({ window, log, agents: () => agents(), close: async (running) => (await starting)?.close(running) });
  const own = await starting;
  const engine: Engine =
    own ??
    joinEngine(host.home, {
      lost: () => app.quit(),
      takeNotice(notice) {
        if (window.inFront) return false;
        announce(notice);
        return true;
      },
    });
  port.serve(engine);

  const tray = new AgentTray(show, run);
  const reviewSleep = keepAwake(engine);
  const workspace = await watchWorkspace(engine, (view, changed) => {
    reviewSleep(view);
    if (changed.settings) {
      nativeTheme.themeSource = resolveSetting('theme', view.settings).value;
      sound = resolveSetting('notify.sound', view.settings).value;
    }
    if (changed.shortcuts) installMenu(view.shortcuts, run, actions);
    if (changed.agents) {
      const waiting = needsYou(Object.values(view.agents), Date.now());
      tray.list(waiting);
      window.badge(waiting.length);
    }
  });

  // The agents of another process's engine go on without this window.
  if (own) agents = () => Object.values(workspace().agents);
  powerMonitor.on('resume', () => engine.wake());
  app.on('second-instance', show).on('activate', show);

  const failure = await opened;
  if (failure) {
    await engine.close();
    throw failure.error;
  }
  console.log(DESKTOP_READY);
}

/** Null when another process has the data folder. */
async function startOwnEngine(host: Host, desktop: Host['desktop']): Promise<Engine | null> {
  const local = await lockDataFolder(host.home);
  if (!local) return null;
  const engine = await startEngine({ ...host, Store: ElectronStore, cipher: systemKeychain(), desktop });
  local.serve(engine);
  return {
    connect: (caller, send) => engine.connect(caller, send),
    command: (command, agent) => engine.command(command, agent),
    wake: () => engine.wake(),
    close(agents) {
      local.withdraw();
      return engine.close(agents).finally(() => local.close());
    },
  };
}

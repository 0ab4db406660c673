import { Menu, type MenuItemConstructorOptions } from 'electron';
import { commands, keysFor, type Menu as MenuName, menus } from '../../app/commands';
import type { WorkspaceView } from '../../app/protocol/views';

type Item = MenuItemConstructorOptions;

const mac = process.platform === 'darwin';
const separator: Item = { type: 'separator' };

/** Outside macOS, a role's usual keys (Ctrl+C, Ctrl+Q, F11) belong to the terminal program. */
const role = (name: Item['role'], keys: string): Item => (mac ? { role: name } : { role: name, accelerator: keys });
const shownOnly = (item: Item): Item => ({ ...item, registerAccelerator: false });

const edit: Item = mac
  ? { role: 'editMenu' }
  : { label: 'Edit', submenu: [role('copy', 'Ctrl+Shift+C'), role('paste', 'Ctrl+Shift+V')].map(shownOnly) };

/** What only the desktop app can do. */
interface Actions {
  installCommand(): void;
  showLog(): void;
  zoom(step: 1 | -1 | 0): void;
}

function endings({ installCommand, showLog, zoom }: Actions): Partial<Record<MenuName, Item[]>> {
  const install = { id: 'command.install', label: 'Install the bellows command', click: installCommand };
  return {
    File: [
      separator,
      // Any other install has its command from npm.
      ...(process.defaultApp ? [] : [install]),
      { label: 'Show the log', click: showLog },
      ...(mac ? [] : [separator, role('quit', 'Ctrl+Shift+Q')]),
    ],
    View: [
      separator,
      { id: 'window.larger', label: 'Make everything larger', click: () => zoom(1) },
      { label: 'Make everything smaller', click: () => zoom(-1) },
      { label: 'Usual size for everything', click: () => zoom(0) },
      role('togglefullscreen', 'Ctrl+Shift+F11'),
    ],
  };
}

/** The page handles the commands' keys itself, in both editions; the menu only shows them. */
export function installMenu(
  shortcuts: WorkspaceView['shortcuts'],
  run: (command: string) => void,
  actions: Actions,
): void {
  const itemsOf = (name: MenuName): Item[] =>
    commands
      .filter(({ menu }) => menu === name)
      .map(({ id, title }) => {
        const accelerator = keysFor(id, process.platform, shortcuts) ?? undefined;
        return shownOnly({ id, label: title, accelerator, click: () => run(id) });
      });
  const own = menus.flatMap((name): Item[] => {
    const menu = {
      label: name,
      submenu: [...itemsOf(name), ...(endings(actions)[name] ?? [])],
    };
    return name === 'File' ? [menu, edit] : [menu];
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(mac ? [{ role: 'appMenu' }, ...own, { role: 'windowMenu' }] : own));
}

import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';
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

const endings: Partial<Record<MenuName, Item[]>> = {
  File: mac ? [] : [separator, role('quit', 'Ctrl+Shift+Q')],
  View: [separator, role('togglefullscreen', 'Ctrl+Shift+F11')],
};

/** The page handles the commands' keys itself, in both editions; the menu only shows them. */
export function installMenu(
  shortcuts: WorkspaceView['shortcuts'],
  run: (command: string) => void,
  { installCommand, showLog }: { installCommand(): void; showLog(): void },
): void {
  // Any other install has its command from npm.
  const install: Item[] = process.defaultApp
    ? []
    : [{ id: 'command.install', label: 'Install the bellows command', click: installCommand }];
  const tools = [separator, ...install, { label: 'Show the log', click: showLog }];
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
      submenu: [...itemsOf(name), ...(name === 'File' ? tools : []), ...(endings[name] ?? [])],
    };
    return name === 'File' ? [menu, edit] : [menu];
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(mac ? [{ role: 'appMenu' }, ...own, { role: 'windowMenu' }] : own));
}

/** Left to Chromium, Ctrl+Shift+V pastes only text, and never an image or a file. */
export function pasteEverything(contents: WebContents): void {
  contents.on('before-input-event', (event, { type, key, control, shift, alt, meta }) => {
    if (mac || type !== 'keyDown' || key.toLowerCase() !== 'v' || !control || !shift || alt || meta) return;
    event.preventDefault();
    contents.paste();
  });
}

import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';

/** What a browser does for its page, and Electron leaves to the app: a menu on a right click, and a whole paste. */
export function helpWithEditing(contents: WebContents): void {
  contents.on('context-menu', (_event, { isEditable, editFlags }) => {
    // The usual keys are not shown, since in a terminal they belong to its program.
    const items: MenuItemConstructorOptions[] = [
      { label: 'Cut', visible: isEditable, enabled: editFlags.canCut, click: () => contents.cut() },
      { label: 'Copy', enabled: editFlags.canCopy, click: () => contents.copy() },
      { label: 'Paste', visible: isEditable, click: () => contents.paste() },
    ];
    if (isEditable || editFlags.canCopy) Menu.buildFromTemplate(items).popup();
  });

  if (process.platform === 'darwin') return;
  // Left to Chromium, Ctrl+Shift+V pastes only text, and never an image or a file.
  contents.on('before-input-event', (event, { type, key, control, shift, alt, meta }) => {
    if (type !== 'keyDown' || key.toLowerCase() !== 'v' || !control || !shift || alt || meta) return;
    event.preventDefault();
    contents.paste();
  });
}

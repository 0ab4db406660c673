import { commands, isCommandId, keysFor, REVEAL_AGENT } from '../../app/commands';
import { useDialog } from '../dialogs/dialog-state';
import { onPush } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { acceleratorOf } from './accelerator';
import { runCommand } from './run';

/** In a text field, Ctrl+Shift with an arrow selects words. */
function selectsText({ key, target }: KeyboardEvent): boolean {
  return key.startsWith('Arrow') && target instanceof Element && target.matches('input, textarea:not(.xterm *)');
}

function onKey(event: KeyboardEvent): void {
  // Every shortcut has one of these, and a typed letter should not wait for the search.
  if (!event.ctrlKey && !event.metaKey) return;
  if (event.isComposing || useDialog.getState() || selectsText(event)) return;
  const { host, shortcuts } = useWorkspace.getState();
  const pressed = acceleratorOf(event, host.platform);
  const command = pressed && commands.find(({ id }) => keysFor(id, host.platform, shortcuts) === pressed);
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) runCommand(command.id);
}

/** Runs commands from the keyboard, ahead of any terminal, and from the native menu, the tray and notifications. */
export function listenForCommands(): void {
  window.addEventListener('keydown', onKey, { capture: true });
  onPush((push) => {
    if (push.type !== 'command') return;
    if (push.command === REVEAL_AGENT && push.agent) revealAgent(push.agent);
    // A dialog may hold typed text, which another dialog would replace.
    else if (isCommandId(push.command) && !useDialog.getState()) runCommand(push.command, push.agent);
  });
}

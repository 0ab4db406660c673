import { Undo2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { type Command, checkShortcut, commands, menus } from '../../app/commands';
import { acceleratorOf } from '../commands/accelerator';
import { useKeys } from '../commands/keys';
import { Button, IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { call } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';

export function ShortcutsPage(): ReactNode {
  return (
    <>
      <p className="note">Choose a shortcut, then press the new keys. Backspace clears it, and Esc keeps it.</p>
      {menus.map((heading) => (
        <section key={heading}>
          <h3 className="heading">{heading}</h3>
          {commands
            .filter(({ menu }) => (menu ?? 'View') === heading)
            .map((command) => (
              <ShortcutRow key={command.id} command={command} />
            ))}
        </section>
      ))}
    </>
  );
}

function ShortcutRow({ command: { id, title } }: { command: Command }): ReactNode {
  const keys = useKeys(id);
  const platform = useWorkspace((view) => view.host.platform);
  const shortcuts = useWorkspace((view) => view.shortcuts);
  const [recording, setRecording] = useState(false);
  const { error, run } = useAttempt();
  const save = (wanted: string | null): void =>
    run(async () => {
      checkShortcut(id, wanted, platform, shortcuts);
      await call('shortcuts.set', { command: id, keys: wanted });
    });
  const record = (event: KeyboardEvent): void => {
    const pressed = acceleratorOf(event, platform);
    if (!recording || pressed === null || pressed === 'Tab' || pressed === 'Shift+Tab') return;
    event.preventDefault();
    setRecording(false);
    if (pressed !== 'Escape') save(pressed === 'Backspace' ? '' : pressed);
  };
  return (
    <div className="setting shortcut">
      <div>
        {title}
        <ErrorText>{error}</ErrorText>
      </div>
      <Button
        aria-label={`Shortcut for ${title}: ${keys ?? 'none'}`}
        data-takes-escape={recording || undefined}
        onClick={() => setRecording(true)}
        onBlur={() => setRecording(false)}
        onKeyDown={record}
      >
        {recording ? 'Press the keys…' : (keys ?? <span data-tone="muted">None</span>)}
      </Button>
      {id in shortcuts && (
        <IconButton icon={Undo2} label={`Reset the shortcut for ${title}`} onClick={() => save(null)} />
      )}
    </div>
  );
}

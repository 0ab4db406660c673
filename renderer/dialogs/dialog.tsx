import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { CSSProperties, KeyboardEvent, ReactNode } from 'react';
import { messageOf } from '../../app/refusal';
import { Button, IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { showToast } from '../notices/toasts';
import { returnFocusToPane } from '../panes/layout';
import { closeDialog, useDialog } from './dialog-state';

interface Props {
  readonly title: string;
  readonly width?: number;
  /** No title bar, as in the palette. */
  readonly bare?: boolean;
  /** A stray click outside must not throw away what was typed. */
  readonly holdsInput?: boolean;
  readonly children: ReactNode;
}

export function Dialog({ title, width = 560, bare, holdsInput, children }: Props): ReactNode {
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="scrim" />
        <Radix.Content
          className="floating dialog"
          style={{ '--width': `${width}px` } as CSSProperties}
          aria-describedby={undefined}
          onInteractOutside={(event) => holdsInput && event.preventDefault()}
          onEscapeKeyDown={(event) =>
            document.activeElement?.hasAttribute('data-takes-escape') && event.preventDefault()
          }
          onCloseAutoFocus={returnFocusToPane}
        >
          {children}
          {/* Last in the document and first on screen, so that focus starts in the content. */}
          <header className="row" style={{ order: -1, display: bare ? 'none' : undefined }}>
            <Radix.Title className="grow clip">{title}</Radix.Title>
            <IconButton icon={X} label="Close" onClick={closeDialog} />
          </header>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Enter alone starts a new line in a text area. */
export function submitOnShortcut(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}

interface FormProps extends Pick<Props, 'title' | 'width' | 'children'> {
  readonly action: string;
  /** The action loses something for good. */
  readonly destroys?: boolean;
  /** The dialog closes when this succeeds, and shows the refusal when it does not. */
  readonly submit: () => Promise<unknown>;
}

export function FormDialog({ action, destroys, submit, children, ...dialog }: FormProps): ReactNode {
  const { busy, error, onSubmit } = useAttempt();
  // A set-up command or a push can take minutes, and the user may have closed this and opened another by then.
  const finish = async (): Promise<void> => {
    const opened = useDialog.getState();
    try {
      await submit();
      if (useDialog.getState() === opened) closeDialog();
    } catch (refusal) {
      if (useDialog.getState() === opened) throw refusal;
      showToast({ key: 'refusal', tone: 'danger', title: messageOf(refusal) });
    }
  };
  return (
    <Dialog {...dialog} holdsInput>
      <form onSubmit={onSubmit(finish)} onKeyDown={submitOnShortcut}>
        <div className="dialog-body stack">{children}</div>
        <footer className="row">
          <div className="grow">
            <ErrorText>{error}</ErrorText>
          </div>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button look={destroys ? 'danger' : 'primary'} type="submit" aria-busy={busy}>
            {action}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

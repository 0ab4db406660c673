import type { ComponentProps, ReactNode } from 'react';

interface Props extends Omit<ComponentProps<'textarea'>, 'onChange' | 'onSubmit'> {
  readonly value: string;
  readonly change: (text: string) => void;
  readonly submit: () => void;
}

/** Grows with its text. Enter submits, unless `onKeyDown` has taken the key, and Shift+Enter starts a line. */
export function MessageBox({ change, submit, onKeyDown, ...box }: Props): ReactNode {
  return (
    <div className="message-box" data-text={box.value}>
      <textarea
        rows={1}
        {...box}
        onChange={(event) => change(event.target.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          onKeyDown?.(event);
          if (event.defaultPrevented || event.key !== 'Enter' || event.shiftKey) return;
          event.preventDefault();
          submit();
        }}
      />
    </div>
  );
}

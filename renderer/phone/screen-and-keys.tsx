import { type ReactNode, useEffect, useState } from 'react';
import { cleanMessage } from '../../app/queue/message-text';
import { Button } from '../controls/button';
import { Scroller } from '../controls/scroller';
import { call } from '../engine/connection';
import { act } from '../notices/toasts';

const READ_EVERY = 400;
const KEYS: Readonly<Record<string, string>> = {
  Esc: '\x1b',
  Tab: '\t',
  'Ctrl+C': '\x03',
  '↑': '\x1b[A',
  '↓': '\x1b[B',
  Enter: '\r',
};
const CHOICES = ['1', '2', '3', 'y', 'n', 'Space'];

/** A screen that was drawn for a wide terminal, with its rules and gaps cut short so that it wraps well. */
function narrowed(screen: string): string {
  return screen
    .replace(/([^\p{L}\p{N}\n])\1{24,}/gu, (run) => run.slice(0, 24))
    .replace(/\n{3,}/g, '\n\n')
    .trimEnd();
}

function useScreen(agent: string): string {
  const [screen, setScreen] = useState('');
  useEffect(() => {
    let shown = true;
    const read = async (): Promise<void> => {
      // The window says so when the link is down.
      const text = await call('terminal.text', { agent }).catch(() => null);
      if (!shown) return;
      if (text !== null) setScreen(narrowed(text));
      setTimeout(read, READ_EVERY);
    };
    void read();
    return () => {
      shown = false;
    };
  }, [agent]);
  return screen;
}

/** Enough to read a dialog and answer it. */
export function ScreenAndKeys({ agent }: { agent: string }): ReactNode {
  const screen = useScreen(agent);
  const [text, setText] = useState('');
  const key = (label: string, data: string): ReactNode => (
    <Button key={label} onClick={() => act('terminal.input', { agent, data })}>
      {label}
    </Button>
  );
  return (
    <section className="screen-and-keys" aria-label="Screen">
      <Scroller className="screen">
        <pre className="verbatim">{screen}</pre>
      </Scroller>
      <div className="keys">
        {CHOICES.map((choice) => key(choice, choice === 'Space' ? ' ' : choice))}
        {Object.entries(KEYS).map(([label, data]) => key(label, data))}
      </div>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          act('terminal.input', { agent, data: cleanMessage(text) }, () => setText(''));
        }}
      >
        <input
          aria-label="Text to type"
          autoCapitalize="off"
          autoCorrect="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Button type="submit">Type</Button>
      </form>
    </section>
  );
}

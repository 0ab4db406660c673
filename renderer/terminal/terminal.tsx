import '@xterm/xterm/css/xterm.css';
import './terminal.css';
import { memo, type ReactNode, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { useLink } from '../engine/connection';
import { useAppSetting, useWorkspace } from '../engine/workspace';
import { useToolOpen } from '../panes/pane-state';
import { useFocusOnRequest } from '../panes/use-focus-on-request';
import { useDark } from '../theme/theme';
import { appearance } from './appearance';
import { FindBar } from './find-bar';
import { TerminalView } from './terminal-view';

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

export const Terminal = memo(function Terminal({ id, visible }: { id: string; visible: boolean }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<TerminalView>();
  const dark = useDark();
  const font = useAppSetting('terminal.fontFamily');
  const fontSize = useAppSetting('terminal.fontSize');
  const connected = useLink((link) => link.kind === 'up');
  const windowShown = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const watching = visible && windowShown && connected;
  const finding = useToolOpen(id, 'find');

  useEffect(() => view?.setAppearance(appearance(dark, font, fontSize)), [view, dark, font, fontSize]);
  useEffect(() => (watching ? view?.watch() : undefined), [view, watching]);
  useFocusOnRequest(id, watching && view !== undefined, () => view?.focus());
  // Declared last, so that on unmounting the watch ends before the view does.
  useEffect(() => {
    const created = new TerminalView(id, element.current as HTMLElement, useWorkspace.getState().host.platform);
    setView(created);
    return () => created.dispose();
  }, [id]);

  return (
    <div className="terminal-frame" onFocusCapture={() => view?.requestSize(true)}>
      <div className="terminal-cells" ref={element} />
      {finding && visible && view && <FindBar id={id} search={view.search} />}
    </div>
  );
});

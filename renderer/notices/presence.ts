import { tell, useLink } from '../engine/connection';
import { useActiveAgent } from '../panes/pane-state';
import { useDark } from '../theme/theme';

/** Tells the engine where the user is looking, which decides where notices go, and in which colours. */
export function reportPresence(): void {
  const report = (): void =>
    tell('window.report', {
      inFront: document.hasFocus() && !document.hidden,
      focusedAgent: useActiveAgent.getState(),
      dark: useDark.getState(),
    });
  window.addEventListener('focus', report);
  window.addEventListener('blur', report);
  document.addEventListener('visibilitychange', report);
  for (const store of [useLink, useActiveAgent, useDark]) store.subscribe(report);
}

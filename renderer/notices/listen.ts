import type { Notice } from '../../app/protocol/views';
import { inBrowser, onPush } from '../engine/connection';
import { revealAgent } from '../panes/layout';
import { showToast } from './toasts';

const TONES = {
  finished: 'good',
  blocked: 'warning',
  failed: 'danger',
  budget: 'warning',
  limit: 'warning',
  cache: 'warning',
} as const;

/** What the browser allows. The desktop app notifies from its main process instead. */
export function notificationPermission(): NotificationPermission {
  return inBrowser && 'Notification' in window ? Notification.permission : 'denied';
}

function show({ agent, kind, title, body }: Notice): void {
  if (document.hasFocus() || notificationPermission() !== 'granted') {
    const action = agent === null ? undefined : { label: 'Show', run: () => revealAgent(agent) };
    showToast({ key: agent ?? kind, tone: TONES[kind], title, body, action });
    return;
  }
  const notification = new Notification(title, { body });
  notification.onclick = () => {
    window.focus();
    if (agent) revealAgent(agent);
    notification.close();
  };
}

export function listenForNotices(): void {
  onPush((push) => push.type === 'notice' && show(push.notice));
}

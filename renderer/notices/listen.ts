import type { Notice } from '../../app/protocol/views';
import { inBrowser, onPush } from '../engine/connection';
import { revealAgent } from '../panes/layout';
import { showToast } from './toasts';

const TONES = { finished: 'good', blocked: 'warning', failed: 'danger' } as const;

/** What the browser allows. The desktop app notifies from its main process instead. */
export function notificationPermission(): NotificationPermission {
  return inBrowser && 'Notification' in window ? Notification.permission : 'denied';
}

function show({ agent, kind, title, body }: Notice): void {
  if (document.hasFocus() || notificationPermission() !== 'granted') {
    showToast({ key: agent, tone: TONES[kind], title, body, action: { label: 'Show', run: () => revealAgent(agent) } });
    return;
  }
  const notification = new Notification(title, { body });
  notification.onclick = () => {
    window.focus();
    revealAgent(agent);
    notification.close();
  };
}

export function listenForNotices(): void {
  onPush((push) => push.type === 'notice' && show(push.notice));
}

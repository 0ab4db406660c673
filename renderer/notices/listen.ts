import type { Notice } from '../../app/protocol/views';
import { resolveSetting } from '../../app/settings/resolve';
import { inBrowser, onPush } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { chime } from './chime';
import { showToast } from './toasts';
import workerUrl from './worker?worker&url';

const TONES = {
  finished: 'good',
  blocked: 'warning',
  failed: 'danger',
  budget: 'warning',
  limit: 'warning',
  cache: 'warning',
  bell: 'warning',
} as const;

/** What the browser allows. The desktop app notifies from its main process instead. */
export function notificationPermission(): NotificationPermission {
  return inBrowser && 'Notification' in window ? Notification.permission : 'denied';
}

let worker: ServiceWorkerRegistration | undefined;

function show({ agent, kind, title, body }: Notice): void {
  const sound = resolveSetting('notify.sound', useWorkspace.getState().settings).value;
  if (document.hasFocus() || !worker?.active || notificationPermission() !== 'granted') {
    const action = agent === null ? undefined : { label: 'Show', run: () => revealAgent(agent) };
    showToast({ key: agent ?? title, tone: TONES[kind], title, body, action });
    if (sound) chime();
    return;
  }
  void worker.showNotification(title, { body, silent: !sound, data: agent });
}

export function listenForNotices(): void {
  onPush((push) => push.type === 'notice' && show(push.notice));
  if (!inBrowser || !('serviceWorker' in navigator)) return;
  navigator.serviceWorker.onmessage = ({ data }) => data && revealAgent(data);
  void navigator.serviceWorker.register(workerUrl).then((registered) => {
    worker = registered;
  });
}

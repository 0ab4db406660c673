import { Notification } from 'electron';
import type { Notice } from '../../app/protocol/views';

/** Each agent's newest. One that nothing refers to is collected, and its click is lost. */
const shown = new Map<string | null, Notification>();

export function notify({ agent, title, body }: Notice, sound: boolean, on: { clicked(): void; failed(): void }): void {
  if (!Notification.isSupported()) {
    on.failed();
    return;
  }
  shown.get(agent)?.close();
  // Linux's notification services read the body as markup, and it holds an agent's words.
  const text = process.platform === 'linux' ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : body;
  const notification = new Notification({ title, body: text, silent: !sound });
  shown.set(agent, notification);
  notification.on('click', on.clicked).on('failed', on.failed).show();
}

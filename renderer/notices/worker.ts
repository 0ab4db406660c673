/** A service worker, since a phone's browser shows notifications through nothing else. It handles their clicks. */

// The DOM's types and a worker's cannot be loaded together.
interface Click {
  readonly notification: Notification;
  waitUntil(work: Promise<unknown>): void;
}
interface Page {
  focus(): Promise<unknown>;
  postMessage(message: unknown): void;
}
interface Scope {
  addEventListener(type: 'notificationclick', listener: (event: Click) => void): void;
  readonly clients: {
    matchAll(options: { includeUncontrolled: true }): Promise<Page[]>;
    openWindow(url: string): Promise<unknown>;
  };
}

const scope = self as unknown as Scope;

async function show(agent: unknown): Promise<void> {
  const [page] = await scope.clients.matchAll({ includeUncontrolled: true });
  page?.postMessage(agent);
  await (page ? page.focus() : scope.clients.openWindow('/'));
}

scope.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

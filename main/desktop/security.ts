import { app, session, shell } from 'electron';
import { isOwnPage } from './pages';

/** Copying. A paste comes from the system's own keys, so the page never needs to read the clipboard. */
const PERMISSIONS = ['clipboard-sanitized-write'];

/** A page that can type into a shell can run anything, so it may go nowhere, open nothing and ask for little. */
export function restrictPages(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      if (/^https?:\/\//i.test(url)) shell.openExternal(url).catch(console.error);
      return { action: 'deny' };
    });
  });

  const { defaultSession } = session;
  const allowed = (permission: string, url: string): boolean => PERMISSIONS.includes(permission) && isOwnPage(url);
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(allowed(permission, requestingUrl)),
  );
  defaultSession.setPermissionCheckHandler((_contents, permission, origin) => allowed(permission, `${origin}/`));
  // It would download its dictionaries, and Bellows makes no request of its own.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}

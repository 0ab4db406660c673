import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { protocol } from 'electron';
import { lookup } from 'mrmime';
import { pagesFolder } from '../transport/installation';
import { pageHeaders } from '../transport/page-headers';

const SCHEME = 'bellows';
export const PAGE_URL = `${SCHEME}://app/`;

export function isOwnPage(url: string | undefined): boolean {
  return url?.startsWith(PAGE_URL) ?? false;
}

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Serves the built window, and no other file. */
export function servePages(): void {
  protocol.handle(SCHEME, ({ url }) => readPage(url).catch(() => new Response('Not found', { status: 404 })));
}

async function readPage(url: string): Promise<Response> {
  const { pathname } = new URL(url);
  const file = join(pagesFolder, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
  if (!isOwnPage(url) || !file.startsWith(pagesFolder + sep)) throw new Error(`${url} is not a file of the window.`);
  const type = lookup(file) ?? 'application/octet-stream';
  // In one piece: a stream would wait for this thread, which is busy at the start, for each of its parts.
  return new Response(await readFile(file), { headers: { ...pageHeaders(), 'Content-Type': type } });
}

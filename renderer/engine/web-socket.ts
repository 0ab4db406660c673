import { Client } from '../../app/protocol/client';
import { SECOND } from '../../app/quantities';
import type { Transport } from './transport';

const TOKEN_KEY = 'bellows.token';
const FIRST_RETRY = SECOND / 4;
const LONGEST_RETRY = 5 * SECOND;
const REFUSED = 'This page has no valid token. Open the whole address that "bellows serve" printed.';
const LOST = 'Not connected to Bellows. Trying again; if it has stopped, run "bellows serve".';

/** Moves the token out of the address bar, where a screenshot or a bookmark would keep it. */
function takeToken(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) {
    sessionStorage.setItem(TOKEN_KEY, token);
    history.replaceState(null, '', location.pathname);
  }
  return sessionStorage.getItem(TOKEN_KEY);
}

/** A failed WebSocket does not say why, so the token is checked over HTTP. */
function isRefused(token: string): Promise<boolean> {
  return fetch('/check', { headers: { Authorization: `Bearer ${token}` } }).then(
    (response) => response.status === 401,
    () => false,
  );
}

export const webSocket: Transport = ({ up, down }) => {
  // Pasting a new address changes only the fragment, which by itself loads nothing.
  window.addEventListener('hashchange', () => location.reload());
  const token = takeToken();
  if (token === null || !/^[\w.~-]+$/.test(token)) return down(REFUSED);

  const open = (retryIn: number): void => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/socket`, ['bellows', token]);
    const client = new Client((message) => socket.send(JSON.stringify(message)));
    let delay = retryIn;
    socket.onopen = () => {
      delay = FIRST_RETRY;
      up(client);
    };
    socket.onmessage = (event) => client.receive(JSON.parse(event.data));
    socket.onclose = async () => {
      client.close(LOST);
      down(LOST);
      if (await isRefused(token)) down(REFUSED);
      else setTimeout(() => open(Math.min(delay * 2, LONGEST_RETRY)), delay);
    };
  };
  open(FIRST_RETRY);
};

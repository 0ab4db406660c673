import { Client } from '../../app/protocol/client';
import { SECOND } from '../../app/quantities';
import { messageOf } from '../../app/refusal';
import { isRefused, takeToken } from './token';
import type { Transport } from './transport';

const FIRST_RETRY = SECOND / 4;
const LONGEST_RETRY = 5 * SECOND;
/** A link that was cut, as when a phone changes network, stays open until it is found to be silent. */
const PING_EVERY = 10 * SECOND;
const REFUSED = 'This page has no valid token. Pair it again, or open the whole address that "bellows serve" printed.';
const LOST = 'Not connected to Bellows. Trying again; if it has stopped, run "bellows serve".';

export const webSocket: Transport = ({ up, down }) => {
  const open = (token: string, retryIn: number): void => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/socket`, ['bellows', token]);
    const client = new Client((message) => socket.send(JSON.stringify(message)));
    let delay = retryIn;
    let heard = true;
    const lose = async (): Promise<void> => {
      clearInterval(pinging);
      socket.onclose = null;
      socket.close();
      client.close(LOST);
      down(LOST);
      if (await isRefused(token)) down(REFUSED);
      else setTimeout(() => open(token, Math.min(delay * 2, LONGEST_RETRY)), delay);
    };
    const pinging = setInterval(() => {
      // A ping waits behind a file that is being sent.
      if (!heard && socket.bufferedAmount < 1024) return void lose();
      heard = false;
      if (socket.readyState === socket.OPEN) void Promise.allSettled([client.call('window.ping', {})]);
    }, PING_EVERY);
    socket.onopen = () => {
      delay = FIRST_RETRY;
      up(client);
    };
    socket.onmessage = (event) => {
      heard = true;
      client.receive(JSON.parse(event.data));
    };
    socket.onclose = lose;
  };

  // Pasting a new address changes only the fragment, which by itself loads nothing.
  window.addEventListener('hashchange', () => location.reload());
  takeToken().then(
    (token) => (token === null ? down(REFUSED) : open(token, FIRST_RETRY)),
    (error) => down(messageOf(error)),
  );
};

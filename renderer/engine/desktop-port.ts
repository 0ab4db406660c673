import { Client } from '../../app/protocol/client';
import type { Transport } from './transport';

/** Asks the preload script for the message port to the engine. */
export const desktopPort: Transport = ({ up }) => {
  window.addEventListener('message', ({ data, ports: [port] }) => {
    if (data !== 'bellows:port' || !port) return;
    const client = new Client((message) => port.postMessage(message));
    port.onmessage = (event) => client.receive(event.data);
    up(client);
  });
  window.postMessage('bellows:connect', '*');
};

import { once } from 'node:events';
import WebSocket from 'ws';
import { Client } from '../../app/protocol/client';

export const tokenOf = (url: string) => new URL(url).hash.replace('#token=', '');

/** Connects as the page at `url` would, but for what `changes` overrides. */
export async function openPage(url: string, changes: { protocols?: string[]; headers?: Record<string, string> } = {}) {
  const { host, origin } = new URL(url);
  const { protocols = ['bellows', tokenOf(url)], headers } = changes;
  const socket = new WebSocket(`ws://${host}/socket`, protocols, { headers: { origin, ...headers } });
  const client = new Client((message) => socket.send(JSON.stringify(message)));
  socket.on('message', (data) => client.receive(JSON.parse(String(data))));
  socket.on('error', () => socket.terminate());
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  return { socket, client, closed };
}

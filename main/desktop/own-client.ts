import { Client } from '../../app/protocol/client';
import type { Engine } from '../engine/host';

/** The main process calls the engine as any client does. */
export function ownClient(engine: Engine): Client {
  const connection = engine.connect('user', (message) => client.receive(message));
  const client: Client = new Client((message) => connection.receive(message));
  return client;
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import { type EngineMessage, MAX_WIRE_BYTES } from '../../app/protocol/messages';
import { SECOND } from '../../app/quantities';
import { messageOf, Refusal } from '../../app/refusal';
import type { Connection } from '../engine/host';
import { hasCode } from './claims';
import { parseMessage } from './json-socket';
import { pageHeaders } from './page-headers';

const LOOPBACK = '127.0.0.1';
const SUBPROTOCOL = 'bellows';
/** The WebSocket close code for data that is not what the protocol expects. */
const INVALID_DATA = 1007;
/** A phone that has left the network says nothing, and would go on taking the notices. */
const PING_EVERY = 30 * SECOND;

/** What the server asks of its engine. */
export interface Keeper {
  /** The one other origin that the page may have, such as a proxy's. Empty for none. */
  origin(): string;
  holderOf(token: string): string | null;
  /** Gives a token for a pairing code. */
  redeem(code: string): string | null;
  connect(send: (message: EngineMessage) => void): Connection;
  /** A client has come or gone. */
  changed(): void;
}

export interface WebServer {
  readonly port: number;
  readonly origin: string;
  /** The holder of each client's token. */
  connected(): string[];
  disconnect(holder: string): void;
  close(): Promise<void>;
}

/** Serves the window's files in `pages`, and the engine's protocol to those who have a token. */
export async function listenOnLoopback(wanted: number, pages: string, keeper: Keeper): Promise<WebServer> {
  const server = createServer();
  await once(server.listen(wanted, LOOPBACK), 'listening').catch((error: unknown) => {
    const cause = hasCode(error, 'EADDRINUSE') ? 'is in use' : `cannot be used (${messageOf(error)})`;
    throw new Refusal(`Port ${wanted} ${cause}. Choose another with --port or browser.port, or 0 for any.`);
  });
  const { port } = server.address() as AddressInfo;
  const own = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${port}`).origin);
  const origins = (): string[] => [...own, keeper.origin()].filter(Boolean);

  // `dev` reads the folder on each request, so that a rebuild needs no restart.
  const files = sirv(pages, { dev: true, etag: true });
  server.on('request', (request, response) => {
    const { method, url, headers } = request;
    const secret = /^Bearer (.*)/.exec(headers.authorization ?? '')?.[1] ?? '';
    response.setHeaders(new Map(Object.entries(pageHeaders(origins().map((each) => each.replace(/^http/, 'ws'))))));
    if (!isOwnPage(request, origins())) response.writeHead(403).end();
    else if (method === 'POST' && url === '/pair') answerPairing(response, () => keeper.redeem(secret));
    else if (method !== 'GET' && method !== 'HEAD') response.writeHead(405).end();
    else if (url === '/check') response.writeHead(keeper.holderOf(secret) ? 204 : 401).end();
    else files(request, response);
  });

  const holders = new Map<WebSocket, string>();
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_WIRE_BYTES,
    handleProtocols: () => SUBPROTOCOL,
  });
  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    const refuse = (status: number): void => {
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    };
    const [protocol, token = ''] = request.headers['sec-websocket-protocol']?.split(/\s*,\s*/) ?? [];
    const holder = protocol === SUBPROTOCOL && keeper.holderOf(token);
    if (!isOwnPage(request, origins())) return refuse(403);
    if (request.url !== '/socket') return refuse(404);
    if (!holder) return refuse(401);
    sockets.handleUpgrade(request, socket, head, (client) => {
      holders.set(client, holder);
      client.on('close', () => holders.delete(client) && keeper.changed());
      attach(client, keeper);
      keeper.changed();
    });
  });

  return {
    port,
    origin: `http://${LOOPBACK}:${port}`,
    connected: () => [...holders.values()],
    disconnect(name) {
      for (const [client, holder] of holders) if (holder === name) client.terminate();
    },
    async close() {
      for (const client of sockets.clients) client.terminate();
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** `Host` stops a foreign name that resolves to loopback, and `Origin` a foreign page. A proxy may send either host. */
function isOwnPage({ headers: { host, origin } }: IncomingMessage, origins: readonly string[]): boolean {
  return origins.some((each) => each.endsWith(`//${host}`)) && (origin === undefined || origins.includes(origin));
}

function answerPairing(response: ServerResponse, redeem: () => string | null): void {
  try {
    const token = redeem();
    response.writeHead(token ? 200 : 401, { 'Cache-Control': 'no-store' }).end(token);
  } catch (error) {
    response.writeHead(500).end(`The pairing could not be stored: ${messageOf(error)}`);
  }
}

function attach(client: WebSocket, keeper: Keeper): void {
  const connection = keeper.connect((message) => client.send(JSON.stringify(message)));
  let answered = true;
  const pinging = setInterval(() => {
    if (answered) client.ping();
    else client.terminate();
    answered = false;
  }, PING_EVERY);
  client.on('pong', () => {
    answered = true;
  });
  client.on('message', (data: Buffer, binary) => {
    if (client.readyState !== client.OPEN) return;
    const message = binary ? undefined : parseMessage(data);
    if (message === undefined) client.close(INVALID_DATA, 'A message must be JSON text.');
    else connection.receive(message);
  });
  client.on('error', () => client.terminate());
  client.on('close', () => {
    clearInterval(pinging);
    connection.close();
  });
}

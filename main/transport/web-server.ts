import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import { MAX_WIRE_BYTES } from '../../app/protocol/messages';
import { messageOf, Refusal } from '../../app/refusal';
import type { Engine } from '../engine/host';
import { hasCode } from './claims';
import { parseMessage } from './json-socket';
import { pageHeaders } from './page-headers';

const LOOPBACK = '127.0.0.1';
const SUBPROTOCOL = 'bellows';
/** The WebSocket close code for data that is not what the protocol expects. */
const INVALID_DATA = 1007;

export interface WebServer {
  /** The token is in the fragment, which a browser sends to no server. */
  readonly address: string;
  /** Until this is called, a socket is told to try again. */
  serve(engine: Pick<Engine, 'connect'>): void;
  close(): Promise<void>;
}

/** Serves the window's files in `pages`, and the engine's protocol to those who have the token. */
export async function listenOnLoopback(port: number, pages: string): Promise<WebServer> {
  const server = createServer();
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    const cause = hasCode(error, 'EADDRINUSE') ? 'is in use' : `cannot be used (${messageOf(error)})`;
    throw new Refusal(`Port ${port} ${cause}. Choose another with --port, or --port 0 for any.`);
  });
  const bound = (server.address() as AddressInfo).port;
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${bound}`).host);
  const token = randomBytes(24).toString('hex');
  let engine: Pick<Engine, 'connect'> | undefined;

  const headers = new Map(Object.entries(pageHeaders(hosts.map((host) => `ws://${host}`))));
  // `dev` reads the folder on each request, so that a rebuild needs no restart.
  const files = sirv(pages, { dev: true, etag: true });
  server.on('request', (request, response) => {
    response.setHeaders(headers);
    if (!isOwnPage(request, hosts)) response.writeHead(403).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else if (request.url !== '/check') files(request, response);
    else response.writeHead(isSecret(request.headers.authorization, `Bearer ${token}`) ? 204 : 401).end();
  });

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
    const [protocol, offered] = request.headers['sec-websocket-protocol']?.split(/\s*,\s*/) ?? [];
    const target = engine;
    if (!isOwnPage(request, hosts)) refuse(403);
    else if (request.url !== '/socket') refuse(404);
    else if (protocol !== SUBPROTOCOL || !isSecret(offered, token)) refuse(401);
    else if (!target) refuse(503);
    else sockets.handleUpgrade(request, socket, head, (client) => attach(client, target));
  });

  return {
    address: `http://${LOOPBACK}:${bound}/#token=${token}`,
    serve(started) {
      engine = started;
    },
    async close() {
      for (const client of sockets.clients) client.terminate();
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** `Host` stops a foreign name that resolves to loopback, and `Origin` a foreign page. */
function isOwnPage({ headers: { host = '', origin } }: IncomingMessage, hosts: readonly string[]): boolean {
  return hosts.includes(host) && (origin === undefined || origin === `http://${host}`);
}

function isSecret(offered: string | undefined, secret: string): boolean {
  const [a, b] = [Buffer.from(offered ?? ''), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function attach(client: WebSocket, engine: Pick<Engine, 'connect'>): void {
  const connection = engine.connect('browser', (message) => client.send(JSON.stringify(message)));
  client.on('message', (data: Buffer, binary) => {
    if (client.readyState !== client.OPEN) return;
    const message = binary ? undefined : parseMessage(data);
    if (message === undefined) client.close(INVALID_DATA, 'A message must be JSON text.');
    else connection.receive(message);
  });
  client.on('error', () => client.terminate()).on('close', () => connection.close());
}

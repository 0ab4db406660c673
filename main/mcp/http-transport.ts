import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { McpDefinition } from '../../app/mcp/definition';

const EVENT_STREAM = 'text/event-stream';

export type HttpDefinition = Extract<McpDefinition, { type: 'http' }>;

export function httpTransport(server: HttpDefinition): StreamableHTTPClientTransport {
  const { address, headers } = requestTo(server);
  return new StreamableHTTPClientTransport(address, { requestInit: { headers } });
}

/** Whether a server that has refused a POST opens a stream instead, as one on the older SSE transport does. */
export async function speaksSse(server: HttpDefinition, signal: AbortSignal): Promise<boolean> {
  const { address, headers } = requestTo(server);
  headers.set('accept', EVENT_STREAM);
  // Its headers hold keys, which must not follow a redirect.
  const response = await fetch(address, { headers, signal, redirect: 'manual' }).catch(() => null);
  await response?.body?.cancel();
  return Boolean(response?.ok && response.headers.get('content-type')?.startsWith(EVENT_STREAM));
}

function requestTo({ url, headers }: HttpDefinition): { address: URL; headers: Headers } {
  const address = new URL(url);
  const sent = new Headers(headers);
  // `fetch` refuses an address that holds a login.
  if (address.username !== '') {
    const login = decodeURIComponent(`${address.username}:${address.password}`);
    sent.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
    Object.assign(address, { username: '', password: '' });
  }
  return { address, headers: sent };
}

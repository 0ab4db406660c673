import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { McpDefinition } from '../../app/mcp/definition';

export type HttpDefinition = Extract<McpDefinition, { type: 'http' }>;

export function httpTransport({ url, headers }: HttpDefinition): StreamableHTTPClientTransport {
  const address = new URL(url);
  const sent = new Headers(headers);
  // `fetch` refuses an address that holds a login.
  if (address.username !== '') {
    const login = decodeURIComponent(`${address.username}:${address.password}`);
    sent.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
    Object.assign(address, { username: '', password: '' });
  }
  return new StreamableHTTPClientTransport(address, { requestInit: { headers: sent } });
}

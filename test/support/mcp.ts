import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { onTestFinished } from 'vitest';

export const STDIO_SERVER = join(__dirname, 'mcp-server.cjs');

/** How the test servers show a secret, so that a search for the secret itself finds only leaks. */
export const hex = (secret: string) => Buffer.from(secret).toString('hex');

export const stdioServer = (API_KEY: string, ...args: string[]) => ({
  type: 'stdio' as const,
  command: 'node',
  args: [STDIO_SERVER, ...args],
  env: { API_KEY },
});

/** An HTTP server on loopback that wants a key, as a bearer token or in its address, and whose one tool says which. `/sse` is of the older kind. */
export async function startHttpServer() {
  const http = createServer(async (request, response) => {
    const key = request.headers.authorization?.replace('Bearer ', '') ?? request.url.split('key=')[1];
    if (!key?.startsWith('good')) return void response.writeHead(403).end(`${key} is wrong`);
    if (request.url === '/sse' && request.method === 'GET')
      return new SSEServerTransport('/messages', response).start();
    if (!request.url.startsWith('/mcp')) return void response.writeHead(404).end();
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const server = new McpServer({ name: 'test', version: '1' });
    server.registerTool('whoami', { annotations: { readOnlyHint: true } }, () => ({
      content: [{ type: 'text', text: `key ${hex(key)}` }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void http.close().closeAllConnections());
  return `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;
}

/** Starts a stdio server as a CLI would. `use` gives a tool's text, and rejects with that of a refusal. */
export async function connectTo(command: string, args: readonly string[], env: Record<string, string>) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args: [...args], env }));
  onTestFinished(() => client.close());
  return {
    client,
    async use(name: string, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(content[0].text);
      return content[0].text as string;
    },
  };
}

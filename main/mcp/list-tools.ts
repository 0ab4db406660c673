import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import { type McpDefinition, OWN_SERVER } from '../../app/mcp/definition';
import { withoutSecrets } from '../../app/mcp/hiding';
import type { McpTool } from '../../app/protocol/mcp';
import { formatDuration, MINUTE } from '../../app/quantities';
import { messageOf, Refusal } from '../../app/refusal';
import { version } from '../../package.json';
import type { Place } from '../agents/adapter';
import { parseJson } from '../machines/json-lines';
import type { Dialogue } from '../machines/machine';
import { httpTransport, speaksSse } from './http-transport';

/** A server that npx or uvx starts is downloaded first. */
const TIMEOUT = MINUTE;
/** Of a server's standard error: how much is kept, so that no secret is cut in two, and how much is shown. */
const KEPT_CHARS = 100_000;
const SHOWN_CHARS = 600;
const ONLY_SSE =
  'It speaks only the older SSE transport, which Bellows does not support. Use its streamable HTTP address, which often ends in /mcp.';

/** Starts or contacts a resolved server, and asks for its tools. Its secrets are taken out of what it says. */
export async function listTools(server: McpDefinition, place: Place, gone: AbortSignal): Promise<McpTool[]> {
  const clean = (text: string): string => withoutSecrets(text, server);
  let complaints = '';
  const complain = (text: string): void => {
    complaints = (complaints + text).slice(-KEPT_CHARS);
  };
  const transport =
    server.type === 'http'
      ? httpTransport(server)
      : overDialogue(
          place.machine.converse(
            { ...server, file: server.command, env: { ...place.env, ...server.env } },
            2 * TIMEOUT,
            complain,
          ),
        );
  const client = new Client({ name: OWN_SERVER, version });
  const hangUp = (): void => void transport.close();
  const timeout = AbortSignal.timeout(TIMEOUT);
  for (const signal of [gone, timeout]) signal.addEventListener('abort', hangUp);
  try {
    await client.connect(transport, { timeout: 2 * TIMEOUT });
    const tools = await allTools(client);
    return tools.map(({ name, description }) => ({ name, description: clean(description) }));
  } catch (error) {
    if (server.type === 'http' && refusedPost(error) && (await speaksSse(server, timeout))) throw new Refusal(ONLY_SSE);
    const cause = timeout.aborted ? `It did not answer within ${formatDuration(TIMEOUT)}.` : clean(explain(error));
    const said = clean(complaints).trim().slice(-SHOWN_CHARS);
    throw new Refusal(`${cause.slice(0, SHOWN_CHARS)}${said && ` It said: ${said}`}`);
  } finally {
    for (const signal of [gone, timeout]) signal.removeEventListener('abort', hangUp);
    await transport.close();
  }
}

async function allTools(client: Client): Promise<McpTool[]> {
  const tools: McpTool[] = [];
  if (!client.getServerCapabilities()?.tools) return tools;
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor });
    tools.push(...page.tools.map(({ name, description = '' }) => ({ name, description })));
    cursor = page.nextCursor;
  } while (cursor);
  return tools;
}

/** The answers by which the protocol tells a client to try the older transport. */
function refusedPost(error: unknown): boolean {
  return error instanceof StreamableHTTPError && [400, 404, 405].includes(Number(error.code));
}

function explain(error: unknown): string {
  if (error instanceof StreamableHTTPError && (error.code === 401 || error.code === 403))
    return `It refused with status ${error.code}. Check its headers. If it uses a browser sign-in, each CLI asks for that itself.`;
  if (error instanceof StreamableHTTPError)
    return `It did not answer as an MCP server does${Number(error.code) > 0 ? ` (status ${error.code})` : ''}. Check its address.`;
  // `fetch` says only that it failed.
  if (error instanceof TypeError && error.cause instanceof Error)
    return `It could not be reached: ${error.cause.message || (error.cause as NodeJS.ErrnoException).code}.`;
  return /Connection closed/.test(messageOf(error)) ? 'It ended before it answered.' : messageOf(error);
}

/** The SDK's own stdio transport would start the process itself, and leave that process's children running. */
function overDialogue(dialogue: Dialogue): Transport {
  const read = async (): Promise<void> => {
    for await (const line of dialogue.lines) {
      const { data } = JSONRPCMessageSchema.safeParse(parseJson(line));
      if (data) transport.onmessage?.(data);
    }
    transport.onclose?.();
  };
  const transport: Transport = {
    start: async () => void read(),
    send: async (message) => dialogue.send(JSON.stringify(message)),
    close: () => dialogue.close(),
  };
  return transport;
}

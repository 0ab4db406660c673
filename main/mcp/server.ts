import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { OWN_SERVER } from '../../app/mcp/definition';
import { LONGEST_WAIT } from '../../app/mcp/peers';
import { SECOND } from '../../app/quantities';
import { version } from '../../package.json';
import { dataFolder } from '../transport/locations';
import { type Ask, linkToEngine } from './engine-link';

const INSTRUCTIONS =
  'Directs the other coding agents of your project, which the user sees side by side in Bellows. Start one for a task ' +
  'that can be done apart from yours, then wait for it. Only the user can answer its dialogs or raise a budget.';

const agent = z.string().describe("The agent's name, as list_agents gives it.");
const READS = { readOnlyHint: true, openWorldHint: false };
const ADDS = { destructiveHint: false, openWorldHint: false };

/** Serves one agent on the standard streams. It decides nothing: the engine checks every call. */
export async function serveAgent(caller: string): Promise<void> {
  const server = new McpServer({ name: OWN_SERVER, version }, { instructions: INSTRUCTIONS });
  addTools(server, linkToEngine(dataFolder(), caller));
  await server.connect(new StdioServerTransport());
}

function addTools(server: McpServer, ask: Ask): void {
  server.registerTool(
    'list_agents',
    {
      description: "Lists your project's agents with their state, and the kinds of agent that you can start.",
      inputSchema: z.strictObject({}),
      annotations: READS,
    },
    (params, { signal }) => ask('peers.list', () => params, signal).then(answer),
  );
  server.registerTool(
    'start_agent',
    {
      description:
        'Starts an agent on a task, and returns at once. It spends from your budget and knows nothing of your conversation.',
      inputSchema: z.strictObject({
        prompt: z.string().describe('The whole task.'),
        name: z.string().optional().describe('A short name for it.'),
        kind: z.string().optional().describe('Its CLI, from the kinds that list_agents gives. By default, your own.'),
        worktree: z
          .boolean()
          .optional()
          .describe(
            'Gives it a git branch and worktree of its own, from your last commit. Otherwise it edits your files.',
          ),
      }),
      annotations: ADDS,
    },
    (params, { signal }) => ask('peers.start', () => params, signal).then(answer),
  );
  server.registerTool(
    'message_agent',
    {
      description: 'Queues a message, which the agent gets once it is idle. Use wait_for_agent for its answer.',
      inputSchema: z.strictObject({ agent, text: z.string().describe('Plain text. Slash commands are refused.') }),
      annotations: ADDS,
    },
    (params, { signal }) => ask('peers.message', () => params, signal).then(answer),
  );
  server.registerTool(
    'wait_for_agent',
    {
      description:
        'Waits until an agent has answered all its messages. The outcome is "finished", with its last reply; ' +
        '"unfinished", when its turn was stopped part-way and it needs a message to go on; "stuck", ' +
        'when it needs the user; or "timeout", when it is still at work. After the last two you may wait again.',
      inputSchema: z.strictObject({
        agent,
        seconds: z
          .number()
          .min(0)
          .optional()
          .describe(`How long to wait. By default, and at most, ${LONGEST_WAIT / SECOND}.`),
      }),
      annotations: READS,
    },
    ({ agent, seconds = Number.POSITIVE_INFINITY }, { signal }) => {
      const deadline = Date.now() + Math.min(seconds * SECOND, LONGEST_WAIT);
      const timeLeft = (): number => Math.min(Math.max(0, deadline - Date.now()), LONGEST_WAIT);
      return ask('peers.wait', () => ({ agent, timeout: timeLeft() }), signal).then(answer);
    },
  );
  server.registerTool(
    'read_last_reply',
    {
      description: 'Gives the whole of the last reply with which an agent ended a turn.',
      inputSchema: z.strictObject({ agent }),
      annotations: READS,
    },
    async (params, { signal }) =>
      answer((await ask('peers.lastReply', () => params, signal)) ?? 'It has not replied yet.'),
  );
  server.registerTool(
    'compact_agent',
    {
      description: "Replaces an agent's conversation with a summary once it is idle, so that its requests cost less.",
      inputSchema: z.strictObject({
        agent,
        instructions: z.string().optional().describe('What the summary should keep, for a CLI that takes that.'),
      }),
      annotations: { openWorldHint: false },
    },
    (params, { signal }) => ask('peers.compact', () => params, signal).then(answer),
  );
}

function answer(value: string | object): CallToolResult {
  return { content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }] };
}

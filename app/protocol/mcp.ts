import { z } from 'zod';
import type { McpDefinition } from '../mcp/definition';
import { LONGEST_WAIT, type Peer, type Waited } from '../mcp/peers';
import { agent, message, scope } from './params';

const text = z.string();
const values = z.record(z.string(), text);

export const mcpDefinition: z.ZodType<McpDefinition> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stdio'), command: text, args: z.array(text), env: values, cwd: text.optional() }),
  z.object({ type: z.literal('http'), url: text, headers: values }),
]);

const ofServer = z.object({ name: z.string() });
/** `folder` is a project whose own files are read as well as those of the known projects. */
const inFolder = z.object({ folder: z.string().optional() });

export const mcpCalls = {
  /** With `replace`, a part that `McpServerView` hid and that comes back unchanged keeps its value. */
  'mcp.save': ofServer.extend({ definition: mcpDefinition, replace: z.boolean().optional() }),
  'mcp.remove': ofServer,
  /** Starts or contacts the server, and lists its tools. It runs in `folder`, or else in a project that has it on. */
  'mcp.test': ofServer.extend(inFolder.shape),
  /** A null leaves it to the wider scopes. */
  'mcp.switch': ofServer.extend({
    on: z.boolean().nullable(),
    scope,
  }),
  /** The servers in the CLIs' own configs. It runs nothing and writes nothing. */
  'mcp.find': inFolder,
  /** Copies one that `mcp.find` gave, if it is still as it was then. */
  'mcp.import': inFolder.extend({ id: z.string(), name: z.string().optional() }),
} as const;

const ofPeer = z.strictObject({ agent });

/** All that an agent may ask. Each is strict, so that what an agent may not set is refused and not ignored. */
export const peerCalls = {
  'peers.list': z.strictObject({}),
  'peers.start': z.strictObject({
    kind: z.string().optional(),
    name: z.string().optional(),
    prompt: message,
    worktree: z.boolean().optional(),
  }),
  'peers.message': ofPeer.extend({ text: message }),
  'peers.wait': ofPeer.extend({ timeout: z.number().min(0).max(LONGEST_WAIT) }),
  'peers.lastReply': ofPeer,
  'peers.compact': ofPeer.extend({ instructions: message.optional() }),
} as const;

export type PeerMethod = keyof typeof peerCalls;

export interface McpServerView {
  readonly name: string;
  /** With its secrets hidden. */
  readonly definition: McpDefinition;
}

export interface FoundServerView {
  readonly id: string;
  readonly name: string;
  readonly file: string;
  /** Its file came with a project, so anyone may have written it. */
  readonly inProject: boolean;
  /** Its command line or address. */
  readonly target: string;
  /** Why it cannot be imported, if it cannot. */
  readonly obstacle: string | null;
}

export interface McpTool {
  readonly name: string;
  readonly description: string;
}

export interface McpResults {
  'mcp.test': readonly McpTool[];
  'mcp.find': readonly FoundServerView[];
  'peers.list': { readonly you: string; readonly agents: readonly Peer[]; readonly kinds: readonly string[] };
  'peers.start': Peer;
  'peers.message': Peer;
  'peers.wait': Waited;
  'peers.lastReply': string | null;
  'peers.compact': Peer;
}

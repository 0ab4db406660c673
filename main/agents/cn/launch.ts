import type { Conversation, LaunchPlan, LaunchRequest, Place } from '../adapter';
import { HOOKLESS } from '../shared/launch/hookless';
import { type McpServer, mcpEntries } from '../shared/launch/mcp-servers';
import { preloading } from '../shared/launch/preload';
import { withoutOpeners } from '../shared/launch/without-openers';
import { inConfigFolder, pathsOf } from '../shared/records/paths';

const GRAMMAR = {
  switches: ['--readonly', '--auto', '--verbose', '--beta-status-tool', '--beta-subagent-tool', '--resume'],
  openers: ['--resume', '--fork', '--prompt'],
};

export const continuePath = inConfigFolder('CONTINUE_GLOBAL_DIR', '.continue');

const ownFile = (place: Place, id: string): string => continuePath(place, 'sessions', `${id}.json`);

/** Where the preload script notes each save of this launch. */
export function savesPath(launch: Place & { readonly folder: string }): string {
  return pathsOf(launch).join(launch.folder, 'saves.jsonl');
}

/** Continue resumes from its own file, and Bellows reads the record that it keeps of that. */
export async function findTranscript(place: Place, { id, transcript }: Conversation): Promise<string | null> {
  const own = ownFile(place, id);
  return (await place.machine.stat(own)) ? (transcript ?? own) : null;
}

export async function besideTranscript(place: Place, _transcript: string, id: string): Promise<string[]> {
  return [ownFile(place, id)];
}

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { args, folder, resume, relaunch, mcp } = request;
  const own = relaunch || resume ? withoutOpeners(args, GRAMMAR) : args;
  const block = mcp.length > 0 ? { path: pathsOf(request).join(folder, 'mcp.yaml'), content: blockOf(mcp) } : null;
  const settings = { folder: continuePath(request, 'sessions'), saves: savesPath(request), resume: resume?.id, block };
  return {
    args: [...(resume ? ['--resume'] : []), ...(block ? ['--mcp', `file://${block.path}`] : []), ...own],
    env: {
      ...preloading(request, 'node', 'cn-preload.cjs', settings),
      // After an update it would start itself again without the preload script, and resume the newest conversation.
      CONTINUE_CLI_AUTO_UPDATED: '1',
    },
    ...HOOKLESS,
  };
}

/** What Continue adds to whichever config it uses. */
function blockOf(servers: readonly McpServer[]): object {
  const mcpServers = Object.entries(mcpEntries(servers)).map(([name, entry]) =>
    entry.type === 'http'
      ? { name, type: 'streamable-http', url: entry.url, requestOptions: { headers: entry.headers } }
      : { name, ...entry },
  );
  return { name: 'Bellows', version: '1.0.0', schema: 'v1', mcpServers };
}

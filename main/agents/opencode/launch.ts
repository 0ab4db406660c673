import type { Conversation, LaunchPlan, LaunchRequest, Place } from '../adapter';
import { pluginPath } from '../shared/launch/plugin-bridge';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { dataHome, interfaceSettingsWith, isOn, variableName } from './config';
import { serverToAdd } from './mcp';

const SWITCHES =
  `-c --continue --fork --cloud-fork --auto --yolo --dangerously-skip-permissions --mini --no-replay --pure
  --print-logs --mdns --no-mdns`.split(/\s+/);
const OPENERS = '-c --continue -s --session --fork --cloud-fork --prompt'.split(' ');
const CONVERSATION_ID = /^ses_\w+$/;

export async function prepare(kind: string, request: LaunchRequest): Promise<LaunchPlan> {
  const { machine, args, resume, relaunch } = request;
  const variable = variableName(kind, 'TUI_CONFIG');
  const { join } = pathsOf(request);
  const path = join(request.folder, 'tui.json');
  const plugin = pluginPath(request, 'opencode-plugin.mjs');
  await machine.write(path, JSON.stringify(await interfaceSettingsWith(plugin, variable, request)));
  await machine.write(join(request.folder, 'mcp.json'), JSON.stringify(request.mcp.map(serverToAdd)));

  const pure = variableName(kind, 'PURE');
  const barred = isOn(request, pure) ? pure : args.find((word) => word === '--pure' || word === '--mini');
  const blind =
    barred && `With ${barred} it loads no plugin, so Bellows cannot follow it, message it or give it MCP servers.`;
  const own = relaunch || resume ? lasting(args) : args;
  return {
    args: resume ? [...own, '--session', resume.id] : own,
    env: { [variable]: path },
    midTurnAt: null,
    hooks: !blind,
    capInterrupts: true,
    uncappable: blind,
    limitations: blind ? [blind] : [],
  };
}

/** A word on its own is the project's folder here, and not a first prompt, so it stays. */
function lasting(args: readonly string[]): string[] {
  const project = args.filter((word, index) => {
    const before = args[index - 1] ?? '';
    return !word.startsWith('-') && (!/^-[^=]+$/.test(before) || SWITCHES.includes(before));
  });
  return [...project, ...withoutOpeners(args, { switches: SWITCHES, openers: OPENERS })];
}

/** Bellows' own record, or for a conversation that it has never shown, the CLI's database. */
export async function findTranscript(kind: string, place: Place, conversation: Conversation): Promise<string | null> {
  if (!CONVERSATION_ID.test(conversation.id)) return null;
  const { resolve } = pathsOf(place);
  const database = resolve(dataHome(place), kind, place.env[variableName(kind, 'DB')] || `${kind}.db`);
  for (const path of [conversation.transcript, database]) if (path && (await place.machine.stat(path))) return path;
  return null;
}

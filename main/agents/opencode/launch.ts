import type { Environment } from '../../machines/machine';
import type { Conversation, LaunchPlan, LaunchRequest, Place } from '../adapter';
import { secretVariables } from '../shared/launch/mcp-servers';
import { pluginPath, writeHooks } from '../shared/launch/plugin-bridge';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { dataHome, inlineConfigWith, interfaceSettingsWith, isOn, variableName } from './config';
import { restoreCopy } from './copy';
import { serverToAdd } from './mcp';
import { serverOptions } from './server';

const SWITCHES =
  `-c --continue --fork --cloud-fork --auto --yolo --dangerously-skip-permissions --mini --no-replay --pure
  --print-logs --mdns --no-mdns`.split(/\s+/);
const OPENERS = '-c --continue -s --session --fork --cloud-fork --prompt'.split(' ');
const CONVERSATION_ID = /^ses_\w+$/;
/** Given a plugin, the CLI first waits to install its plugin library. Offline, npm's retries would take over a minute. */
const NO_RETRIES = 'npm_config_fetch_retries';

/** `perTurn` is how often the CLI can be made to compact in one turn, where there is a bound. */
export async function prepare(kind: string, request: LaunchRequest, perTurn?: number): Promise<LaunchPlan> {
  const { args, resume, relaunch } = request;
  if (resume) await restoreCopy(kind, request, resume);
  const own = [...(relaunch || resume ? lasting(args) : args), ...(resume ? ['--session', resume.id] : [])];
  const pure = variableName(kind, 'PURE');
  const barred = isOn(request, pure) ? pure : args.find((word) => word === '--pure' || word === '--mini');
  if (barred) {
    const blind = `With ${barred} it loads no plugin, so Bellows cannot follow it, message it or give it MCP servers.`;
    const env = Object.fromEntries(secretVariables(request.mcp).map((name) => [name, '']));
    return { args: own, env, midTurnAt: null, hooks: false, uncappable: blind, limitations: [blind] };
  }

  const server = await serverOptions(kind, request);
  const env = await addPlugins(kind, request, server.withheld, perTurn);
  // An interface that attaches to a server elsewhere can give that one no plugin.
  const hooks = args[0] !== 'attach';
  return {
    args: [...server.args, ...own],
    env: { ...server.env, ...env },
    midTurnAt: hooks ? request.threshold : null,
    hooks,
    // The last reply is reported by the interface, and may be counted only after the server has asked to go on.
    capInterrupts: true,
    limitations: [],
  };
}

/** One runs in the CLI's interface and one in its server. Gives the variables that make it load them. */
async function addPlugins(
  kind: string,
  request: LaunchRequest,
  secrets: readonly string[],
  perTurn?: number,
): Promise<Environment> {
  const { machine, folder, mcp, threshold } = request;
  const { join } = pathsOf(request);
  const write = (name: string, value: object): Promise<void> =>
    machine.write(join(folder, name), JSON.stringify(value));
  const [file, inline] = [variableName(kind, 'TUI_CONFIG'), variableName(kind, 'CONFIG_CONTENT')];
  const config = inlineConfigWith(pluginPath(request, 'opencode-server-plugin.mjs'), inline, request);
  const hurry: Environment = Object.keys(request.env).some((name) => name.toLowerCase() === NO_RETRIES)
    ? {}
    : { [NO_RETRIES]: '0' };
  await write('tui.json', await interfaceSettingsWith(pluginPath(request, 'opencode-plugin.mjs'), file, request));
  await write('plugin.json', {
    servers: mcp.map(serverToAdd),
    withheld: [...secrets, ...secretVariables(mcp), ...Object.keys(hurry)],
    limit: threshold && { threshold, perTurn },
  });
  await writeHooks(request);
  return { ...hurry, [file]: join(folder, 'tui.json'), [inline]: JSON.stringify(config) };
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

import type { Facts, LaunchLimits } from '../../../app/agent/facts';
import type { AgentRecord } from '../../../app/agent/view';
import { launchLimits } from '../../../app/compaction/policy';
import type { Variable } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import type { CliChoices } from '../../../app/settings/resolve';
import type { Adapter, Conversation, LaunchPlan, Place } from '../../agents/adapter';
import { findInstallation } from '../../agents/detect';
import { HOOKS_VARIABLE, SPOOL_VARIABLE } from '../../agents/shared/launch/hook-command';
import { resolveFolder } from '../../machines/folders';
import type { Command, Environment } from '../../machines/machine';
import { placeAs, placeOfAgent } from '../accounts/place';
import { policyOf } from '../compaction/policy';
import type { Context } from '../context';
import { serversForLaunch } from '../mcp/for-launch';
import type { AgentFiles } from '../storage/agent-files';
import { agentEnvironment } from './environment';

export interface PreparedLaunch {
  readonly place: Place;
  readonly command: Command;
  readonly plan: LaunchPlan;
  readonly limits: LaunchLimits;
  readonly cliChoices: CliChoices;
  readonly resume: Conversation | null;
  /** Where each of its variables came from. */
  readonly variables: readonly Variable[];
  readonly mcpServers: readonly string[];
}

export function refuseChatOn(machine: string | null): void {
  if (machine !== null) throw new Refusal(`The built-in chat runs inside Bellows, and so not on ${machine}.`);
}

/** Works out how to start an agent's CLI, or refuses with the reason. It empties the launch folder. */
export async function prepareLaunch(
  context: Context,
  record: AgentRecord,
  files: AgentFiles,
  fresh: boolean,
): Promise<PreparedLaunch> {
  const { machine, hooksFolder } = context;
  const adapter = context.kinds.of(record.kind);
  if (adapter.chat) refuseChatOn(record.machine);
  const { conversation } = files.facts;
  const spool: Environment =
    adapter.observe && !adapter.byHand ? { [HOOKS_VARIABLE]: hooksFolder, [SPOOL_VARIABLE]: files.spoolFolder } : {};
  const own = await placeOfAgent(context, record);
  const place = { ...own, cwd: await resolveFolder(machine, own.cwd), env: { ...own.env, ...spool } };
  const { file, version } = await findInstallation(adapter, place, record.args);
  const resume = fresh ? null : await resumable(adapter, place, conversation);
  const cliChoices = (await adapter.choices?.(place, record.args)) ?? {};
  const limits = launchLimits(policyOf(context, record, cliChoices));

  const mcp = await serversForLaunch(context, record, place);

  await machine.remove(files.launchFolder);
  await machine.makeFolder(files.spoolFolder);
  const relaunch = files.facts.hadConversation;
  const request = {
    ...place,
    ...limits,
    env: { ...place.env, ...mcp.env },
    file,
    version,
    args: record.args,
    folder: files.launchFolder,
    resume,
    relaunch,
    mcp: mcp.servers,
    alone: context.isAlone(record),
    left:
      resume && conversation
        ? { since: context.site.clock.there(conversation.since), model: files.facts.model?.id }
        : undefined,
  };
  const planned = await adapter.prepare(request);
  const plan = {
    ...planned,
    env: { ...mcp.env, ...planned.env },
    limitations: [...planned.limitations, ...mcp.limitations],
  };
  if (plan.uncappable && files.facts.caps.length > 0) {
    throw new Refusal(`Its budget cannot be kept. ${plan.uncappable} Mend that, or remove the cap.`);
  }
  const env = agentEnvironment(machine.platform, {}, place.env, plan.env);
  const command = { file: plan.file ?? file, args: plan.args, cwd: place.cwd, env };
  const variables = await sourcesOf(context, record, env, { ...spool, ...plan.env });
  return { place: { ...place, env }, command, plan, limits, cliChoices, resume, variables, mcpServers: mcp.names };
}

async function sourcesOf(
  context: Context,
  record: AgentRecord,
  env: Environment,
  ours: Environment,
): Promise<PreparedLaunch['variables']> {
  const login = await context.machine.environment();
  const usual = (await placeAs(context, undefined, record.cwd)).env;
  const own = context.secrets.get(record.id);
  const sourceOf = (name: string): string => {
    if (Object.hasOwn(ours, name)) return 'Bellows';
    if (Object.hasOwn(own, name)) return 'agent';
    if (env[name] !== usual[name]) return 'account';
    return env[name] === login[name] ? 'login shell' : 'Bellows';
  };
  return Object.keys(env)
    .sort()
    .map((name) => ({ name, source: sourceOf(name) }));
}

/** A conversation in which nothing was said has no transcript, and the agent starts afresh. */
async function resumable(
  adapter: Adapter,
  place: Place,
  conversation: Facts['conversation'],
): Promise<Conversation | null> {
  if (!conversation) return null;
  if (adapter.byHand) return adapter.capabilities.resume ? { id: conversation.id, transcript: null } : null;
  const transcript = await adapter.findTranscript?.(place, conversation);
  if (transcript) return { id: conversation.id, transcript };
  if (!conversation.used) return null;
  throw new Refusal(
    `Could not resume conversation ${conversation.id}: its transcript is gone. Restore it, or start afresh.`,
  );
}

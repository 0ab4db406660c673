import type { Params } from '../../../app/protocol/calls';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import type { Adapter, Conversation, Place } from '../../agents/adapter';
import { adapterFor } from '../../agents/registry';
import type { Agent } from '../agent';
import { openInEditor } from '../editor';
import { projectOf, resolveFolder } from '../folders';
import { placeOf } from '../prepare-launch';
import type { Roster } from '../roster';
import { waitFor } from '../wait';
import type { Handlers, Parts } from './handler';
import { messageFor, queueMessage } from './messages';

export function agentHandlers(parts: Parts): Handlers<'agents'> {
  const { context, roster } = parts;
  return {
    'agents.list': () => roster.active.map((agent) => agent.view),
    'agents.create': async (params) => (await create(parts, params)).view,
    'agents.rename': ({ agent, name }) => roster.rename(roster.find(agent), name),
    async 'agents.duplicate'({ agent }) {
      const { id, name, kind, cwd, project, account, args } = roster.find(agent).record;
      const values = context.settings.scopes.find((scope) => scope.agent === id)?.values ?? {};
      const env = context.secrets.get(id);
      return (await roster.add({ name: { like: name }, kind, cwd, project, account, args, env, values, resume: null }))
        .view;
    },
    'agents.stop': ({ agent }) => roster.find(agent).stop(),
    'agents.restart'({ agent: name, fresh = false }) {
      const agent = roster.find(name);
      if (!fresh) refuseIfOpen(roster, agent.facts.conversation?.id, agent);
      if (agent.record.archived) roster.unarchive(agent);
      return agent.restart(fresh);
    },
    'agents.archive': ({ agent }) => roster.archive(roster.find(agent)),
    'agents.markRead': ({ agent }) => roster.find(agent).tell({ type: 'read' }),
    'agents.lastReply': ({ agent }) => roster.find(agent).facts.lastReply,
    'agents.openInEditor': ({ agent }) => openInEditor(context, roster.find(agent).record.cwd),
    'agents.wait': ({ agent, state, timeout }, { gone }) => waitFor(parts, roster.find(agent), state, timeout, gone),
  };
}

async function create({ context, roster, budgets }: Parts, params: Params<'agents.create'>): Promise<Agent> {
  const { machine, settings } = context;
  const { env = {}, args = [] } = params;
  const adapter = adapterFor(params.kind);
  const { kind } = adapter;
  const badName = Object.keys(env).find((name) => !/^[^=\s\0]+$/.test(name));
  if (badName !== undefined) throw new Refusal(`"${badName}" cannot name a variable. Write each as NAME=VALUE.`);
  const prompt = params.prompt?.trim() ? messageFor(adapter, params.prompt) : null;

  const cwd = await resolveFolder(machine, params.cwd);
  const project = await projectOf(machine, cwd);
  const resume = params.resume
    ? await findConversation(adapter, await placeOf(context, cwd, env), params.resume)
    : null;
  refuseIfOpen(roster, resume?.id);
  const agent = await roster.add({
    name: params.name === undefined ? { like: kind } : { exact: params.name },
    args: [...resolveSetting('arguments', settings.scopes, { project, kind }).value, ...args],
    kind,
    cwd,
    project,
    account: kind,
    env,
    resume,
    values: budgets.forNewAgent({ kind, project }, params.budget),
  });
  if (prompt) await queueMessage(agent, prompt);
  return agent;
}

async function findConversation(adapter: Adapter, place: Place, id: string): Promise<Conversation> {
  const transcript = /^[\w-]+$/.test(id) && (await adapter.findTranscript?.(place, { id, transcript: null }));
  if (!transcript) throw new Refusal(`${adapter.title} has no conversation "${id}". Check the id.`);
  return { id, transcript };
}

/** Two CLIs that write to one conversation would tangle it, and its spend would count twice. */
function refuseIfOpen(roster: Roster, conversation: string | undefined, except?: Agent): void {
  const holder = roster.active.find(
    (agent) =>
      agent !== except && agent.facts.process.phase !== 'exited' && agent.facts.conversation?.id === conversation,
  );
  if (conversation && holder)
    throw new Refusal(`That conversation is open in ${holder.record.name}. Stop that agent first.`);
}

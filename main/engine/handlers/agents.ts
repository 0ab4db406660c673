import { placeOfProject } from '../../../app/projects';
import type { Params } from '../../../app/protocol/calls';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import type { Adapter, Conversation, Place } from '../../agents/adapter';
import { CONVERSATION_ID } from '../../agents/shared/records/paths';
import { resolveFolder } from '../../machines/folders';
import { chooseAccount } from '../accounts/choose';
import { placeAs } from '../accounts/place';
import type { Account } from '../accounts/registry';
import type { Agent } from '../agent/agent';
import { openInEditor } from '../agent/editor';
import type { NewAgent } from '../agent/roster';
import { waitFor } from '../agent/wait';
import { reachNamed } from '../context';
import { inNewWorktree } from '../git/new-worktree';
import { checkVariables } from '../launch/environment';
import { placeToRead } from '../machines/mounted-files';
import { projectOn } from '../machines/projects';
import type { Handlers, Parts } from './handler';
import { withServersOn } from './mcp';
import { messageFor, queueMessage } from './messages';

export function agentHandlers(parts: Parts): Handlers<'agents'> {
  const { context, roster } = parts;
  return {
    'agents.list': () => roster.active.map((agent) => agent.shown),
    'agents.get': ({ agent }) => roster.find(agent).view,
    'agents.create': async (params) => (await createAgent(parts, params)).view,
    'agents.rename': ({ agent, name }) => roster.rename(roster.find(agent), name),
    async 'agents.duplicate'({ agent }) {
      const { id, name, kind, machine, cwd, project, clone, account, args, backend, worktree } =
        roster.find(agent).record;
      const values = context.settings.scopes.find((scope) => scope.agent === id)?.values ?? {};
      const env = context.secrets.get(id);
      const add = (place?: Pick<NewAgent, 'cwd' | 'worktree'>): Promise<Agent> =>
        roster.add({
          name: { like: name },
          kind,
          machine,
          cwd,
          project,
          clone,
          account,
          args,
          backend,
          env,
          values,
          resume: null,
          duplicate: true,
          ...place,
        });
      return (
        await (worktree
          ? inNewWorktree(parts, { name, machine, cwd, project, clone, base: worktree.base }, add)
          : add())
      ).view;
    },
    'agents.stop': ({ agent }) => roster.find(agent).life.stop(),
    'agents.restart'({ agent: name, fresh = false }) {
      const agent = roster.find(name);
      const { conversation } = agent.facts;
      if (conversation && !fresh) roster.refuseIfOpen(conversation.id, agent);
      if (agent.record.archived) roster.unarchive(agent);
      return agent.life.restart(fresh);
    },
    'agents.archive': ({ agent }) => roster.archive(roster.find(agent)),
    'agents.markRead': ({ agent }) => roster.find(agent).tell({ type: 'read' }),
    'agents.lastReply': ({ agent }) => roster.find(agent).facts.lastReply,
    'agents.contextHistory': ({ agent }) => roster.find(agent).contextHistory(),
    'agents.variables': ({ agent }) => roster.find(agent).facts.launch?.variables ?? [],
    'agents.openInEditor': ({ agent }) => openInEditor(context, roster.find(agent).record),
    'agents.wait': ({ agent, state, timeout }, { gone }) => waitFor(parts, roster.find(agent), state, timeout, gone),
  };
}

/** `given` is what the engine itself has settled about it. */
export async function createAgent(
  parts: Parts,
  params: Params<'agents.create'>,
  given: Partial<NewAgent> = {},
): Promise<Agent> {
  const { roster, budgets } = parts;
  const machine = parts.context.sites.nameOf(params.machine);
  const context = await reachNamed(parts.context, machine);
  const { settings } = context;
  const { env = {}, args = [] } = params;
  const adapter = context.kinds.find(params.kind);
  const { kind } = adapter;
  checkVariables(env);
  const prompt = params.prompt?.trim() ? messageFor(adapter, params.prompt) : null;

  const cwd = await resolveFolder(context.machine, params.cwd);
  const own = await projectOn(context, cwd);
  const project = given.project ?? own;
  const clone = placeOfProject(project).machine === context.site.filesOf ? undefined : placeOfProject(own).folder;
  const account = await chooseAccount(context, {
    kind,
    cwd,
    project: clone ? own : project,
    env,
    account: params.account,
  });
  const resume = params.resume
    ? await findConversation(
        adapter,
        await placeToRead(context, { machine, account }, await placeAs(context, account, cwd, env)),
        params.resume,
      )
    : null;
  const { branch, base, worktree = branch !== undefined || base !== undefined } = params;
  if (worktree && resume) throw new Refusal('A conversation resumes in its own folder. Leave out the worktree.');
  const values = {
    ...budgets.forNewAgent({ kind, project }, params.budget),
    ...withServersOn(parts, kind, params.mcp),
  };
  const name = given.name ?? (params.name === undefined ? { like: kind } : { exact: params.name });
  const add = (place?: Pick<NewAgent, 'cwd' | 'worktree'>): Promise<Agent> =>
    roster.add({
      name,
      args: [...resolveSetting('arguments', settings.scopes, { project, kind }).value, ...args],
      kind,
      machine,
      cwd,
      project,
      clone,
      account: account?.id ?? kind,
      backend: params.backend ?? null,
      env,
      resume,
      values,
      ...given,
      ...place,
    });
  const agent = await holding(parts, account, () =>
    worktree
      ? inNewWorktree(
          parts,
          { name: 'exact' in name ? name.exact : name.like, machine, cwd, project, clone, branch, base },
          add,
        )
      : add(),
  );
  if (prompt) await queueMessage(agent, prompt);
  return agent;
}

/** An account that was found in a new agent's variables is kept only if that agent starts. */
async function holding(
  { context: { accounts }, roster }: Parts,
  account: Account | undefined,
  start: () => Promise<Agent>,
): Promise<Agent> {
  if (account?.origin !== 'found' || accounts.byId(account.id)) return start();
  accounts.add(account);
  try {
    return await start();
  } catch (error) {
    if (!roster.everyone.some(({ record }) => record.account === account.id)) accounts.remove(account.id);
    throw error;
  }
}

async function findConversation(adapter: Adapter, place: Place, id: string): Promise<Conversation> {
  if (adapter.byHand?.takesId === false) {
    throw new Refusal(`${adapter.title} cannot resume a conversation by its id. Put {id} in its resume arguments.`);
  }
  if (adapter.byHand && /^\w[\w-]*$/.test(id)) return { id, transcript: null };
  const transcript = CONVERSATION_ID.test(id) && (await adapter.findTranscript?.(place, { id, transcript: null }));
  if (!transcript) throw new Refusal(`${adapter.title} has no conversation "${id}". Check the id and the account.`);
  return { id, transcript };
}

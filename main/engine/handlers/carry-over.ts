import { cleanMessage } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { findInstallation } from '../../agents/detect';
import { Archive } from '../archive';
import { chatSetup } from '../chat-host';
import { projectOf, resolveFolder } from '../folders';
import { placeOfAgent } from '../prepare-launch';
import { refuseIfOpen } from './agents';
import type { Handlers, Parts } from './handler';

export function carryOverHandlers({ context, roster, budgets }: Parts): Handlers<'carryOver' | 'archive'> {
  const { machine, accounts, settings, secrets } = context;
  const archive = new Archive(context);

  return {
    async 'carryOver.request'({ agent: name, to, account: named, interrupt = false, instructions = '' }) {
      const agent = roster.findActive(name);
      const { record } = agent;
      const target = context.kinds.find(to ?? record.kind);
      const { kind } = target;
      const source = context.kinds.of(record.kind);
      if (!source.entries && !source.byHand) throw new Refusal(`${record.name} has no conversation to carry over.`);
      if (!target.typing && !target.byHand)
        throw new Refusal(`A ${kind} pane cannot take a conversation. Choose an agent's CLI.`);

      if (agent.facts.caps.length > 0 && !target.capabilities.spend) {
        throw new Refusal(
          `${target.title} does not report what it spends, so the budget could not be kept. Remove the cap first.`,
        );
      }

      const usual =
        kind === record.kind
          ? record.account
          : resolveSetting('account', settings.scopes, { project: record.project, kind }).value;
      const wanted = named ?? (usual || kind);
      const account = !target.accounts && wanted === kind ? kind : accounts.find(wanted, kind).id;
      // What would keep the new conversation from starting is found before the old one is ended.
      const cwd = await resolveFolder(machine, record.cwd);
      const place = await placeOfAgent(context, { ...record, kind, account }, cwd);
      await findInstallation(target, place, []);
      target.chat?.check(place, chatSetup(context, { ...record, kind }));
      await agent.carryOver({ kind, account, interrupt, instructions: cleanMessage(instructions) });
    },
    'carryOver.cancel': ({ agent }) => roster.find(agent).tell({ type: 'carry-over-requested', request: null }),
    'carryOver.paste': ({ agent }) => roster.findActive(agent).runErrand('summary'),
    'carryOver.edit'({ agent: name, text }) {
      const agent = roster.findActive(name);
      if (!agent.facts.summary) throw new Refusal('The summary has already gone with a message.');
      agent.tell({ type: 'summary-edited', text: cleanMessage(text) });
      return agent.save();
    },

    'archive.search': ({ query }) => archive.search(query),
    async 'archive.resume'({ id }) {
      const archived = archive.find(id);
      const { agent: like, agentId, kind, account, args, conversation } = archived;
      refuseIfOpen(roster, conversation);
      const cwd = await resolveFolder(machine, archived.cwd);
      const project = await projectOf(machine, cwd);
      const resume = { id: conversation, transcript: await archive.restore(archived) };
      const values = budgets.forNewAgent({ kind, project }, undefined);
      const env = secrets.get(agentId);
      return (
        await roster.add({ name: { like }, kind, cwd, project, account, args, backend: null, env, resume, values })
      ).view;
    },
  };
}

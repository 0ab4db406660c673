import { cleanMessage } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { findInstallation } from '../../agents/detect';
import { resolveFolder } from '../../machines/folders';
import { accountAfterMove } from '../accounts/choose';
import { placeOfAgent } from '../accounts/place';
import { chatSetup } from '../chat/chat-host';
import { Archive } from '../compaction/archive';
import { at, reachNamed } from '../context';
import { refuseChatOn } from '../launch/prepare-launch';
import { projectOn } from '../machines/projects';
import type { Handlers, Parts } from './handler';

export function carryOverHandlers({ context, roster, budgets }: Parts): Handlers<'carryOver' | 'archive'> {
  const { accounts, secrets } = context;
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

      // What would keep the new conversation from starting is found before the old one is ended.
      if (target.chat) refuseChatOn(record.machine);
      const there = await reachNamed(context, record.machine);
      const cwd = await resolveFolder(there.machine, record.cwd);
      const chosen = await accountAfterMove(there, record, { kind, cwd, account: named });
      if (chosen?.origin === 'found' && !accounts.byId(chosen.id)) accounts.add(chosen);
      const account = chosen?.id ?? kind;
      const own = at(context, () => context.sites.of(record));
      await own.site.reach(record);
      const place = await placeOfAgent(own, { ...record, kind, account, cwd });
      await findInstallation(target, place, []);
      target.chat?.check(place, chatSetup(context, { ...record, kind }));
      await agent.life.carryOver({ kind, account, interrupt, instructions: cleanMessage(instructions) });
    },
    'carryOver.cancel': ({ agent }) => roster.find(agent).tell({ type: 'carry-over-requested', request: null }),
    'carryOver.paste': ({ agent }) => roster.findActive(agent).life.runErrand('summary'),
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
      const there = await reachNamed(context, archived.machine);
      const cwd = await resolveFolder(there.machine, archived.cwd);
      const project = await projectOn(there, cwd);
      const resume = { id: conversation, transcript: await archive.restore(archived) };
      const values = budgets.forNewAgent({ kind, project }, undefined);
      const env = secrets.get(agentId);
      return (
        await roster.add({
          name: { like },
          kind,
          machine: archived.machine,
          cwd,
          project,
          account,
          args,
          backend: null,
          env,
          resume,
          values,
        })
      ).view;
    },
  };
}

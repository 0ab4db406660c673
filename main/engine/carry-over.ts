import type { CarryOverRequest } from '../../app/agent/facts';
import type { AgentRecord } from '../../app/agent/view';
import { digester } from '../../app/carry-over/digest';
import { compactedTitle, summaryOf, titleOf } from '../../app/carry-over/summary';
import { cleanMessage } from '../../app/queue/message-text';
import { resolveSetting } from '../../app/settings/resolve';
import type { Place } from '../agents/adapter';
import { adapterFor } from '../agents/registry';
import { readEntries } from '../conversation/read-entries';
import type { Agent } from './agent';
import { Archive } from './archive';
import type { Context } from './context';
import { placeOfAgent } from './prepare-launch';

const GIT_TIMEOUT = 5000;

/**
 * Archives the conversation of an agent whose process has ended, leaves it a summary for the next, and returns how its
 * record must change. The facts are stored first: with an old record they only start a new conversation in the old CLI.
 */
export async function carryOver(
  context: Context,
  agent: Agent,
  request: CarryOverRequest,
): Promise<Partial<AgentRecord>> {
  const { machine, settings, clock } = context;
  const { record, facts } = agent;
  const { conversation, lineage } = facts;
  const adapter = adapterFor(record.kind);
  const subject = { agent: record.id, project: record.project, kind: record.kind };
  const limit = resolveSetting('compaction.carryOverChars', settings.scopes, subject).value;
  const place = await placeOfAgent(context, record);

  const transcript = conversation && (await adapter.findTranscript?.(place, conversation));
  const files = transcript && adapter.entries ? await adapter.entries.files(place, transcript) : [];
  const entries = digester(limit);
  if (adapter.entries) await readEntries(machine, adapter.entries, files, entries.take);
  // Through any number of carry-overs, it is still the same piece of work.
  const digest = { ...entries.digest(), ...lineage };
  const title = titleOf(digest);

  if (conversation && transcript) {
    const { id: agentId, name, kind, account, cwd, args } = record;
    const about = { title, archivedAt: clock.now(), agent: name, agentId, kind, account, cwd, args };
    const aside = (await adapter.besideTranscript?.(place, transcript)) ?? [];
    await new Archive(context).add(
      { ...about, conversation: conversation.id, contextTokens: facts.context?.tokens ?? null },
      files,
      aside,
    );
  }

  const standing = resolveSetting('compaction.instructions', settings.scopes, subject).value;
  const instructions = [request.instructions, standing].filter(Boolean).join('\n');
  const summary = cleanMessage(summaryOf(digest, { branch: await branchOf(place), instructions }, limit));
  const shelvedArgs = { ...facts.shelvedArgs, [record.kind]: record.args };
  agent.tell({
    type: 'carried-over',
    // One that never went is still all there is to tell.
    text: digest.messages === 0 && facts.summary ? facts.summary.text : summary,
    lineage: { title: compactedTitle(title), firstRequest: digest.firstRequest },
    shelvedArgs,
  });
  await agent.save();

  const { kind, account } = request;
  const defaults = resolveSetting('arguments', settings.scopes, { project: record.project, kind }).value;
  return { kind, account, args: shelvedArgs[kind] ?? defaults };
}

async function branchOf({ machine, cwd, env }: Place): Promise<string | null> {
  const file = await machine.which('git', env);
  const result = file && (await machine.run({ file, args: ['branch', '--show-current'], cwd, env }, GIT_TIMEOUT));
  return (result && result.code === 0 && result.stdout.trim()) || null;
}

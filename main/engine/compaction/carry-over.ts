import type { CarryOverRequest } from '../../../app/agent/facts';
import type { AgentRecord } from '../../../app/agent/view';
import { digester } from '../../../app/carry-over/digest';
import { compactedTitle, summaryOf, summaryOfScreen, titleOf } from '../../../app/carry-over/summary';
import { cleanMessage } from '../../../app/queue/message-text';
import { resolveSetting, subjectOf } from '../../../app/settings/resolve';
import type { Place } from '../../agents/adapter';
import { readEntries } from '../../conversation/read-entries';
import { placeOfAgent } from '../accounts/place';
import type { Agent } from '../agent/agent';
import { at, type Context } from '../context';
import { Archive } from './archive';

const GIT_TIMEOUT = 5000;

/**
 * Archives the conversation of an agent whose process has ended, leaves it a summary for the next, and returns how its
 * record must change. The facts are stored first: with an old record they only start a new conversation in the old CLI.
 */
export async function carryOver(
  context: Context,
  agent: Agent,
  request: CarryOverRequest,
  screen: string,
): Promise<Partial<AgentRecord>> {
  const { settings, clock } = context;
  const { record, facts } = agent;
  const { conversation, lineage } = facts;
  const adapter = context.kinds.of(record.kind);
  const subject = subjectOf(record);
  const limit = resolveSetting('compaction.carryOverChars', settings.scopes, subject).value;
  const own = at(context, () => context.sites.of(record));
  if (own.site.down) await own.site.reach(record);
  const place = await placeOfAgent(own, record);

  const transcript = conversation && (await adapter.findTranscript?.(place, conversation));
  const files = transcript && adapter.entries ? await adapter.entries.files(place, transcript) : [];
  const entries = digester(limit);
  if (adapter.entries) await readEntries(place.machine, adapter.entries, files, entries.take);
  // Through any number of carry-overs, it is still the same piece of work, once there is a request to begin it.
  const digest = { ...entries.digest(), ...(lineage?.firstRequest ? lineage : {}) };
  const title = titleOf(digest);

  if (conversation && transcript) {
    const { id: agentId, name, kind, account, machine, cwd, args } = record;
    const about = { title, archivedAt: clock.now(), agent: name, agentId, kind, account, machine, cwd, args };
    const aside = (await adapter.besideTranscript?.(place, transcript, conversation.id)) ?? [];
    await new Archive(context).add(
      { ...about, conversation: conversation.id, contextTokens: facts.context?.tokens ?? null },
      files,
      aside,
    );
  }

  const standing = resolveSetting('compaction.instructions', settings.scopes, subject).value;
  const instructions = [request.instructions, standing].filter(Boolean).join('\n');
  const around = { branch: await branchOf(await placeOfAgent(context, record)), instructions };
  const summary = cleanMessage(
    adapter.entries ? summaryOf(digest, around, limit) : summaryOfScreen(screen, around, limit),
  );
  const saidNothing = adapter.entries ? digest.messages === 0 : facts.lastKeyAt < (facts.compactions.at(-1)?.at ?? 0);
  const shelvedArgs = { ...facts.shelvedArgs, [record.kind]: record.args };
  agent.tell({
    type: 'carried-over',
    // One that never went is still all there is to tell.
    text: saidNothing && facts.summary ? facts.summary.text : summary,
    lineage: adapter.entries ? { title: compactedTitle(title), firstRequest: digest.firstRequest } : lineage,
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

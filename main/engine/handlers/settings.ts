import { reachedCap } from '../../../app/budget/caps';
import { checkShortcut } from '../../../app/commands';
import { serversOn } from '../../../app/mcp/switches';
import { CONTINUE } from '../../../app/queue/message-text';
import { Refusal } from '../../../app/refusal';
import { definitions, settingKey } from '../../../app/settings/definitions';
import type { Scope } from '../../../app/settings/resolve';
import type { Agent } from '../agent/agent';
import { projectNamed } from '../machines/projects';
import { checkCanTake } from '../mcp/can-take';
import type { Handlers, Parts } from './handler';
import { queueMessage } from './messages';

/** A scope as the user typed it, in the form that is stored. */
export async function scopeNamed(
  { context, roster, workspace }: Parts,
  { agent, project, kind }: Scope,
): Promise<Scope> {
  return {
    ...(agent !== undefined && { agent: roster.find(agent).record.id }),
    ...(project !== undefined && { project: await projectNamed(context, workspace, project) }),
    ...(kind !== undefined && { kind: context.kinds.find(kind).kind }),
  };
}

export function settingHandlers(parts: Parts): Handlers<'settings' | 'shortcuts' | 'budget'> {
  const { context, roster, audience, browsers, budgets, conductor } = parts;
  const { machine, settings } = context;

  /** Resolves once the value is in force. */
  async function set(scope: Scope, name: string, value: string | null): Promise<void> {
    if (value !== null) budgets.check(scope, settingKey(name), value);
    if (value?.trim() && settingKey(name) === 'account' && scope.kind) context.accounts.find(value, scope.kind);
    if (value && settingKey(name) === 'mcp.servers') checkCanTake(parts, scope, serversOn(value));
    settings.set(scope, name, value);
    audience.patch({ settings: settings.scopes });
    budgets.review();
    conductor.reviewSoon();
    for (const agent of roster.active) agent.reconsider();
    await Promise.all(roster.active.map((agent) => agent.updateGate()));
    await browsers.review();
  }

  return {
    'settings.set': async ({ key, value, scope }) => set(await scopeNamed(parts, scope), key, value),
    async 'budget.raise'({ agent: name, limit }) {
      const agent = roster.findActive(name);
      const { record } = agent;
      const cap = reachedCap(agent.facts.caps);
      if (!cap) throw new Refusal(`${record.name} is not at a cap. Change its budget in its settings.`);
      if ((definitions[cap.key].parse(limit) ?? Number.POSITIVE_INFINITY) <= cap.used) {
        throw new Refusal(`${limit} is no more than it has already used. Choose a higher cap, or off.`);
      }
      // A parent would take the turn of a child that the cap cut short for a finished one.
      const family = roster.active.filter(
        ({ facts }) => cap.owner && facts.atCap === 'cut' && reachedCap(facts.caps)?.owner === cap.owner,
      );
      await set(
        cap.scope === 'project' ? { project: record.project } : { agent: cap.owner ?? record.id },
        cap.key,
        limit,
      );
      const goOn = async (held: Agent): Promise<void> => {
        const { atCap, cutShort, queue, box } = held.facts;
        // What the user has queued or drafted says better how to go on.
        if ((atCap === 'cut' || cutShort) && queue.length === 0 && box.value !== 'draft')
          await queueMessage(held, CONTINUE);
      };
      await Promise.all([...new Set([agent, ...family])].filter((held) => !conductor.keepsGoing(held)).map(goOn));
    },
    'shortcuts.set'({ command, keys }) {
      if (keys) checkShortcut(command, keys, machine.platform, settings.shortcuts);
      settings.setShortcut(command, keys);
      audience.patch({ shortcuts: settings.shortcuts });
    },
  };
}

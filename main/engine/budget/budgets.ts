import { isDeepStrictEqual } from 'node:util';
import type { AgentRecord } from '../../../app/agent/view';
import { capKinds, capsOf } from '../../../app/budget/caps';
import { type ByModel, dollarsOf, midnight, spentToday } from '../../../app/budget/tally';
import { type Family, familyOf } from '../../../app/mcp/family';
import type { Cap } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import { definitions, type SettingKey } from '../../../app/settings/definitions';
import { resolveSetting, type Scope, type Values } from '../../../app/settings/resolve';
import { priceOf } from '../../../app/usage/prices';
import type { Adapter } from '../../agents/adapter';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';

/** Keeps every agent's caps level with the settings, with what it, its family and its project have spent, and with the date. */
export class Budgets {
  readonly #context: Context;
  readonly #agents: () => readonly Agent[];
  #cancelMidnight: (() => void) | undefined;

  /** `agents` includes the archive, since what an archived agent spent today still counts for its project. */
  constructor(context: Context, agents: () => readonly Agent[]) {
    this.#context = context;
    this.#agents = agents;
  }

  /** Reviews one project, or all of them. */
  review(only?: string): void {
    const { clock, kinds, settings } = this.#context;
    const agents = this.#agents().filter(({ record }) => only === undefined || record.project === only);
    const family = familyOf(agents, ({ record }) => record);
    for (const project of new Set(agents.map(({ record }) => record.project))) {
      const daily = capsOf('project', { project }, this.#today(project), settings);
      for (const agent of agents) {
        const { kind, archived } = agent.record;
        if (agent.record.project !== project || archived || !kinds.of(kind).capabilities.spend) continue;
        const caps = [...this.#lifetimeCaps(agent, family), ...daily];
        if (!isDeepStrictEqual(caps, agent.facts.caps)) agent.tell({ type: 'caps', caps });
        agent.reconsider();
      }
    }
    if (only !== undefined) return;
    this.close();
    this.#cancelMidnight = clock.at(midnight(clock.now(), 1), () => this.review());
  }

  /** Refuses a cap that could not be kept. Any other setting passes. */
  check({ agent, project }: Scope, key: SettingKey, value: string): void {
    const cap = capKinds.find((kind) => kind.key === key);
    if (!cap || definitions[cap.key].parse(value) === null) return;
    const { clock, kinds, settings } = this.#context;
    const { line } = familyOf(this.#agents(), ({ record }) => record);
    const concerned = this.#agents().filter((each) => {
      const { id, archived, kind, project: its } = each.record;
      if (cap.scope === 'project') return !archived && kinds.of(kind).capabilities.spend && (project ?? its) === its;
      return id === agent || (!archived && line(each).some(({ record }) => record.id === agent));
    });
    for (const { record, facts } of concerned) {
      const refuse = (why: string): Refusal => new Refusal(`That cap cannot be kept for ${record.name}. ${why}`);
      const obstacle = uncappableKind(kinds.of(record.kind)) ?? facts.launch?.uncappable;
      if (obstacle) throw refuse(obstacle);
      if (cap.unit === 'tokens') continue;
      const spent = cap.scope === 'agent' ? facts.tally.lifetime : spentToday(facts.tally, clock.now());
      const current = facts.model && !priceOf(facts.model.id, settings.prices) ? facts.model.id : null;
      const unpriced = dollarsOf(spent, settings.prices).unpriced ?? current;
      if (unpriced) throw refuse(`${unpriced} has no price. Set one in the usage view, or cap tokens instead.`);
    }
  }

  /** The caps that a new agent starts with: the one asked for, as `500k` or `$5`, or else those set for new agents. */
  forNewAgent({ kind, project }: Pick<AgentRecord, 'kind' | 'project'>, asked: string | undefined): Values {
    const obstacle = uncappableKind(this.#context.kinds.of(kind));
    if (asked !== undefined) {
      const key = /\$|usd/i.test(asked) ? 'budget.dollars' : 'budget.tokens';
      if (definitions[key].parse(asked) === null) return {};
      if (obstacle) throw new Refusal(`That cap cannot be kept. ${obstacle}`);
      return { [key]: asked };
    }
    const { scopes } = this.#context.settings;
    const inherited = capKinds.flatMap(({ key, scope }) => {
      const { value, text } = resolveSetting(key, scopes, { project, kind });
      return scope === 'agent' && value !== null && !obstacle ? [[key, text]] : [];
    });
    return Object.fromEntries(inherited);
  }

  close(): void {
    this.#cancelMidnight?.();
  }

  /** Its own, then those of the agents above it. Each counts all that was spent under its owner, in the archive too. */
  #lifetimeCaps(agent: Agent, { line, descendants }: Family<Agent>): Cap[] {
    return line(agent).flatMap((owner) => {
      const { id } = owner.record;
      const spent = [owner, ...descendants(owner)].map(({ facts }) => facts.tally.lifetime);
      const caps = capsOf('agent', { agent: id }, spent, this.#context.settings);
      if (spent.length === 1) return caps;
      return caps.map((cap): Cap => ({ ...cap, scope: owner === agent ? 'agent' : 'family', owner: id }));
    });
  }

  #today(project: string): ByModel[] {
    const now = this.#context.clock.now();
    return this.#agents().flatMap(({ record, facts }) =>
      record.project === project ? [spentToday(facts.tally, now)] : [],
    );
  }
}

function uncappableKind({ title, capabilities }: Adapter): string | null {
  return capabilities.spend ? null : `${title} does not report what it spends.`;
}

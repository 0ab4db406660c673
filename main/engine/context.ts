import type { AgentRecord } from '../../app/agent/view';
import type { Kinds } from '../agents/kinds';
import type { Machine } from '../machines/machine';
import type { Limits } from './accounts/limits';
import type { Accounts } from './accounts/registry';
import type { Clock, Host } from './host';
import type { Site } from './machines/site';
import type { Sites } from './machines/sites';
import type { McpServers } from './mcp/registry';
import type { Secrets } from './storage/secrets';
import type { Settings } from './storage/settings';
import type { Report } from './storage/stored-file';

/** What every part of the engine shares. */
export interface Context {
  readonly host: Host;
  readonly clock: Clock;
  readonly sites: Sites;
  /** This computer, unless the context came from `on` or is an agent's own. */
  readonly site: Site;
  /** The site's. */
  readonly machine: Machine;
  readonly settings: Settings;
  readonly kinds: Kinds;
  readonly secrets: Secrets;
  readonly accounts: Accounts;
  readonly mcp: McpServers;
  /** How much of each account's plan is used. */
  readonly limits: Limits;
  /** The site's copy of the hook scripts. */
  readonly hooksFolder: string;
  readonly report: Report;
  /** Whether no other agent can have had the latest conversation of this one's CLI. */
  isAlone(record: AgentRecord): boolean;
  /** The theme of the window that reported last. */
  theme(): 'dark' | 'light';
}

/** The same context at another site, which is looked up each time, since a machine may be removed and added again. */
export function at(context: Context, site: () => Site): Context {
  return Object.create(context, { site: { get: site } });
}

/** The context where a machine's files are. An agent's own stays as it is, and so in its container. */
export function on(context: Context, machine: string | null): Context {
  return context.site.name === machine ? context : at(context, () => context.sites.filesOf(machine));
}

/** `on`, once that machine is connected. */
export async function reach(context: Context, machine: string | null): Promise<Context> {
  if (context.site.name !== machine) await context.sites.reachFiles(machine);
  return on(context, machine);
}

/** `on` the machine that the user has just named, which is tried even if it failed a moment ago. */
export async function reachNamed(context: Context, typed: string | null | undefined): Promise<Context> {
  const there = on(context, context.sites.nameOf(typed));
  await there.site.reach();
  return there;
}

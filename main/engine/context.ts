import type { AgentRecord } from '../../app/agent/view';
import type { Kinds } from '../agents/kinds';
import type { Machine } from '../machines/machine';
import type { Limits } from './accounts/limits';
import type { Accounts } from './accounts/registry';
import type { Clock, Host } from './host';
import type { McpServers } from './mcp/registry';
import type { Secrets } from './storage/secrets';
import type { Settings } from './storage/settings';
import type { Report } from './storage/stored-file';

/** What every part of the engine shares. */
export interface Context {
  readonly host: Host;
  readonly clock: Clock;
  readonly machine: Machine;
  readonly settings: Settings;
  readonly kinds: Kinds;
  readonly secrets: Secrets;
  readonly accounts: Accounts;
  readonly mcp: McpServers;
  /** How much of each account's plan is used. */
  readonly limits: Limits;
  /** The data folder's copy of the hook scripts. */
  readonly hooksFolder: string;
  readonly report: Report;
  /** Whether no other agent can have had the latest conversation of this one's CLI. */
  isAlone(record: AgentRecord): boolean;
  /** The theme of the window that reported last. */
  theme(): 'dark' | 'light';
}

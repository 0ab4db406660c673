import { z } from 'zod';
import type { LimitWindow } from '../agent/signals';
import { machine } from './params';
import type { AgentView } from './views';

/** One period of an account's plan, as last read. */
export interface PlanWindow extends LimitWindow {
  /** Tells apart a provider's separate limits. Null for the main one. */
  readonly family: string | null;
  /** When the reply that carried it came. */
  readonly readAt: number;
  /** Percentage points an hour, of late. Null when there is too little to tell. */
  readonly pace: number | null;
}

/** One login of one CLI. The account that the CLI uses outside Bellows has the CLI's kind as its id. */
export interface AccountView {
  readonly id: string;
  readonly name: string;
  readonly kind: string;
  /** The machine that its folder is on. Null for this computer. */
  readonly machine: string | null;
  /** Its config folder. Null for a default account, whose folder the login shell decides. */
  readonly folder: string | null;
  readonly preset: string | null;
  /** The names of its variables. Their values never leave the engine. */
  readonly variables: readonly string[];
  /** One may have reset since: see `asOf`. */
  readonly windows: readonly PlanWindow[];
}

export interface PresetView {
  readonly id: string;
  readonly title: string;
  readonly kind: string;
}

/** `account` is a name or an id. `kind` is needed only where two CLIs have an account of that name. */
const ofAccount = z.object({ account: z.string().min(1), kind: z.string().optional() });

export const accountCalls = {
  'accounts.list': z.object({}),
  'accounts.presets': z.object({}),
  'accounts.add': z.object({
    kind: z.string(),
    name: z.string(),
    machine,
    /** An existing config folder. Without one, Bellows makes one in its data folder. */
    folder: z.string().min(1).optional(),
    preset: z.string().optional(),
    /** The preset's key. */
    key: z.string().optional(),
    env: z.record(z.string(), z.string()).optional(),
  }),
  /** Starts a shell agent that runs the CLI's own login. `args` go to that command. */
  'accounts.login': ofAccount.extend({ args: z.array(z.string()).optional() }),
  'accounts.remove': ofAccount,
  /** Each account's windows as they stand now. */
  'limits.list': z.object({}),
} as const;

export interface AccountResults {
  'accounts.list': readonly AccountView[];
  'accounts.presets': readonly PresetView[];
  'accounts.add': AccountView;
  'accounts.login': AgentView;
  /** The config folder, unless it was deleted. */
  'accounts.remove': { readonly kept: string | null };
  'limits.list': readonly {
    readonly account: string;
    readonly kind: string;
    readonly windows: readonly PlanWindow[];
  }[];
}

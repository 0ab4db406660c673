import { setMaxListeners } from 'node:events';
import type { AgentRecord } from '../../../app/agent/view';
import type { Machine } from '../../machines/machine';
import { join } from '../../machines/paths';
import type { Disconnected } from '../../machines/remote/transport';
import type { Context } from '../context';
import { Backends } from './backends';
import { FarClock } from './far-clock';
import { type PathMap, samePaths } from './path-map';

/** A machine, with what the engine keeps there and knows of it. */
export interface Site {
  /** The machine's name. Null for this computer. */
  readonly name: string | null;
  /** The machine whose files, and so whose accounts, it has. A new container has this computer's. */
  readonly filesOf: string | null;
  /** Between that machine's paths and its own. */
  readonly paths: PathMap;
  readonly machine: Machine;
  /** Owner-only, for hooks, launches and worktrees. On this computer it is the data folder. */
  readonly folder: string;
  readonly hooksFolder: string;
  readonly backends: Backends;
  readonly clock: FarClock;
  /** What an agent cannot do there. */
  readonly limitations: readonly string[];
  /** Why it cannot be used now. */
  readonly down: Disconnected | null;
  /** Aborts when the present connection ends. */
  readonly link: AbortSignal;
  /**
   * Connects now if need be, first making ready whatever `agent` needs to run there. Only for a `launch`, when its last
   * program has ended, may that end what runs there.
   */
  reach(agent?: AgentRecord, purpose?: 'launch'): Promise<void>;
}

export function localSite(context: Context, machine: Machine): Site {
  const folder = context.host.home;
  return {
    name: null,
    filesOf: null,
    paths: samePaths,
    machine,
    folder,
    hooksFolder: join(folder, 'hooks'),
    backends: new Backends(context, machine, join(folder, 'tmux')),
    clock: new FarClock(),
    limitations: [],
    down: null,
    link: neverAborted(),
    reach: async () => undefined,
  };
}

function neverAborted(): AbortSignal {
  const { signal } = new AbortController();
  setMaxListeners(0, signal);
  return signal;
}

/** A CLI cannot open a file inside the app's archive, and an AppImage's mount ends with the app. */
export async function copyHooks({ host, sites }: Context, { machine, hooksFolder }: Site): Promise<void> {
  const here = sites.here.machine;
  const from = join(host.resources, 'hooks');
  const copy = async (name: string): Promise<void> => {
    const script = await here.readText(join(from, name));
    const path = join(hooksFolder, name);
    if (script !== null && script !== (await machine.readText(path))) await machine.write(path, script);
  };
  await Promise.all((await here.list(from)).map(copy));
}

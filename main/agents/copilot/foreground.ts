import type { Observation } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { logFolder } from './locations';

const READ_BYTES = 1024 * 1024;
const SHOWN = /^(\d[\d:.T-]+Z) \[INFO] Registering foreground session: ([\w-]+)\r?$/gm;

/** The pane has turned to a conversation. */
export interface Switch {
  readonly id: string;
  readonly at: number;
}

/** No hook runs until a conversation's first prompt, but the launch's log names each as it is shown. */
export function watchForeground(observation: Observation, found: (switches: Switch[]) => Promise<void>): void {
  const { machine } = observation;
  const folder = logFolder(observation);
  const offsets = new Map<string, number>();

  async function readNew(name: string): Promise<Switch[]> {
    const switches: Switch[] = [];
    for (;;) {
      const offset = offsets.get(name) ?? 0;
      const chunk = await machine.read(pathsOf(observation).join(folder, name), offset, READ_BYTES);
      if (!chunk) return switches;
      const full = chunk.length === READ_BYTES;
      const used = chunk.lastIndexOf('\n') + 1 || (full ? READ_BYTES : 0);
      for (const [, time = '', id = ''] of chunk.toString('utf8', 0, used).matchAll(SHOWN)) {
        switches.push({ id, at: Date.parse(time) });
      }
      offsets.set(name, offset + used);
      if (!full) return switches;
    }
  }

  observation.watch(folder, async () => {
    // `/restart` begins another file, and a name starts with its time.
    const names = (await machine.list(folder)).filter((name) => name.endsWith('.log')).sort();
    await found((await Promise.all(names.map(readNew))).flat());
  });
}

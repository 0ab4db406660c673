import type { Adapter } from '../adapter';
import { openCodeAdapter } from '../opencode';

const fork = openCodeAdapter({
  kind: 'kilo',
  title: 'Kilo',
  installHint: 'npm install -g @kilocode/cli',
  ranAgainst: '7.7.7',
});

export const kilo: Adapter = {
  ...fork,
  caveats: [
    ...(fork.caveats ?? []),
    "It does not join Kilo's daemon, which would mix it with other agents and accounts.",
  ],
  async prepare(request) {
    const plan = await fork.prepare(request);
    return { ...plan, env: { ...plan.env, KILO_NO_DAEMON: '1' } };
  },
};

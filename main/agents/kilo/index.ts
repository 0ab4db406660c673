import type { Adapter } from '../adapter';
import { openCodeAdapter } from '../opencode';
import { prepare } from '../opencode/launch';

/** Kilo fails a turn that needs a fourth compaction, and one is left for its own limit. */
const COMPACTIONS_PER_TURN = 2;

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
    'It fails a turn at its fourth compaction, so the threshold applies twice in a turn, and then its own limit.',
  ],
  async prepare(request) {
    const plan = await prepare(fork.kind, request, COMPACTIONS_PER_TURN);
    return { ...plan, env: { ...plan.env, KILO_NO_DAEMON: '1' } };
  },
};

import { BEFORE_EXPIRY } from '../../../app/compaction/triggers';
import { HOUR, MINUTE } from '../../../app/quantities';
import type { Values } from '../../../app/settings/resolve';
import type { Request } from './days';

/** The system prompt and the tools, which no compaction removes. */
export const PREAMBLE = 20_000;
/** A compaction's own request. It is billed like any other, so on a cold cache it writes the whole context. */
export const SUMMARISING: Request = { added: 1000, output: 6000, takes: MINUTE };
/** The preamble, the summary and the files that the CLI attaches again. */
export const AFTER_COMPACTING = 35_000;
/** After a compaction the agent reads again some of what it had read, in requests like this one. */
export const REREADING: Request = { added: 5000, output: 200, takes: 10_000 };
export const REREADS = { usual: 3, none: 0, heavy: 9 };
/** A turn that follows a pause at least this long is a return. */
export const LONG_PAUSE = 55 * MINUTE;

export interface Provider {
  model: string;
  lifetime: number;
  /** The lifetime is documented, and not reported. */
  estimated: boolean;
  /** Where the CLI compacts by itself. */
  ceiling: number;
}

export const PROVIDERS: Record<string, Provider> = {
  'One-hour cache': { model: 'claude-opus-5-6', lifetime: HOUR, estimated: false, ceiling: 967_000 },
  '30-minute cache': { model: 'gpt-6.2-sol', lifetime: 30 * MINUTE, estimated: true, ceiling: 967_000 },
  'Five-minute cache': { model: 'claude-opus-5-6', lifetime: 5 * MINUTE, estimated: false, ceiling: 967_000 },
};

export interface Policy {
  values(provider: Provider): Values;
  /** Which messages can be compacted for on a return. With `all`, nothing is compacted for being idle. */
  onReturn: 'none' | 'queued' | 'all';
}

/** The other policies get the idle time that suits each cache, and none where no time does. */
const whileWarm = ({ lifetime }: Provider) => (lifetime > BEFORE_EXPIRY ? `${lifetime - BEFORE_EXPIRY}ms` : 'off');

export const POLICIES: Record<string, Policy> = {
  Bellows: { values: () => ({}), onReturn: 'queued' },
  'No compaction': { values: () => ({ 'compaction.auto': 'off' }), onReturn: 'none' },
  'Idle from 200K': {
    values: (provider) => ({
      'compaction.threshold': 'off',
      'compaction.idle': whileWarm(provider),
      'compaction.idleMinTokens': '200k',
    }),
    onReturn: 'none',
  },
  '258K, warm idle from 100K': {
    values: (provider) => ({
      'compaction.threshold': '258k',
      'compaction.idle': whileWarm(provider),
      'compaction.idleMinTokens': '100k',
    }),
    onReturn: 'none',
  },
  '150K, on return': { values: () => ({ 'compaction.threshold': '150k', 'compaction.idle': '55m' }), onReturn: 'all' },
};

import { createHash } from 'node:crypto';
import { MINUTE, SECOND } from '../../../app/quantities';

/** Fixed before the first run. A change here makes a new benchmark, whose results do not compare with the old. */
export const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

type Range = readonly [least: number, most: number];

export interface Request {
  /** What the user or a tool added to the context since the last request. */
  added: number;
  output: number;
  takes: number;
}

export interface Turn {
  /** How long after the last turn's end the user writes. */
  after: number;
  /** The computer slept through that time. */
  asleep: boolean;
  /** Sent through Bellows. Otherwise it is typed in the terminal, and an offer to compact is ignored. */
  queued: boolean;
  requests: Request[];
}

interface DayKind {
  /** Spells of work with one agent, and the turns in each. The last may be shorter. */
  spells: Range;
  turns: Range;
  lastTurns?: Range;
  /** Minutes between turns, and between spells. */
  pause: Range;
  away: Range;
  asleep?: boolean;
}

/** After its last turn every day's conversation is abandoned, with the computer left on. */
export const DAY_KINDS: Record<string, DayKind> = {
  Focused: { spells: [2, 2], turns: [10, 20], pause: [0.5, 4], away: [30, 75] },
  'Many agents': { spells: [2, 3], turns: [5, 10], pause: [2, 25], away: [45, 120] },
  Meetings: { spells: [4, 5], turns: [4, 8], pause: [0.5, 6], away: [65, 150] },
  'Lid closed': { spells: [3, 4], turns: [5, 10], pause: [0.5, 6], away: [70, 900], asleep: true },
  'Back just in time': { spells: [3, 4], turns: [4, 8], pause: [0.5, 4], away: [55, 59] },
  'One last question': { spells: [2, 2], turns: [5, 12], lastTurns: [1, 1], pause: [0.5, 6], away: [65, 240] },
  'Never returns': { spells: [1, 1], turns: [4, 12], pause: [0.5, 6], away: [0, 0] },
  'Small tasks': { spells: [1, 2], turns: [1, 2], pause: [0.5, 6], away: [65, 240] },
};

const REQUESTS_IN_A_TURN: Range = [2, 20];
const ADDED: Range = [200, 5000];
const OUTPUT: Range = [100, 1200];
const SECONDS_A_REQUEST: Range = [4, 40];
const SHARE_QUEUED = 0.5;

/** One agent's day. It is the same whatever the cache and the policy. */
export function makeDay(name: string, seed: number): Turn[] {
  const kind = DAY_KINDS[name];
  let draws = 0;
  const random = () => createHash('sha256').update(`${name} ${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const even = ([least, most]: Range) => least + Math.floor(random() * (most - least + 1));
  /** Log-uniform: many small values and a few large ones. */
  const skewed = ([least, most]: Range, unit = 1) => Math.round(least * (most / least) ** random() * unit);

  const request = (): Request => ({
    added: skewed(ADDED),
    output: skewed(OUTPUT),
    takes: skewed(SECONDS_A_REQUEST, SECOND),
  });
  const spells = even(kind.spells);
  return Array.from({ length: spells }, (_, spell) =>
    Array.from({ length: even((spell === spells - 1 && kind.lastTurns) || kind.turns) }, (_, turn) => {
      const returns = spell > 0 && turn === 0;
      return {
        after: skewed(returns ? kind.away : kind.pause, MINUTE),
        asleep: returns && kind.asleep === true,
        queued: random() < SHARE_QUEUED,
        requests: Array.from({ length: skewed(REQUESTS_IN_A_TURN) }, request),
      };
    }),
  ).flat();
}

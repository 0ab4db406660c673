import { z } from 'zod';
import {
  endOf,
  type LimitNews,
  type LimitReading,
  passTime,
  planWindow,
  type TrackedWindow,
  takeReading,
  type Update,
} from '../../../app/limits/readings';
import type { PlanWindow } from '../../../app/protocol/accounts';
import { SECOND } from '../../../app/quantities';
import { messageOf } from '../../../app/refusal';
import type { Clock, Host } from '../host';
import { Document } from '../storage/document';
import type { Report } from '../storage/stored-file';

/** Thirty agents reply many times a second. A reading lost in a crash only leaves the meter a little older. */
const SAVE_AFTER = 5 * SECOND;

const window = z.object({
  family: z.string().nullable(),
  minutes: z.number(),
  usedPercent: z.number(),
  resetsAt: z.number().nullable(),
  readAt: z.number(),
  trail: z.array(z.object({ at: z.number(), usedPercent: z.number() })).readonly(),
  warned: z.number(),
  hit: z.boolean(),
});
const schema = z.object({ windows: z.record(z.string(), z.array(window).readonly()).default({}) });

export interface LimitsListener {
  changed(): void;
  news(account: string, news: LimitNews): void;
  /** One of its windows has just reset. */
  reset(account: string): void;
}

/** Each account's plan as last read, kept in `limits.json`. */
export class Limits {
  readonly #document: Document<z.infer<typeof schema>>;
  readonly #clock: Clock;
  readonly #report: Report;
  readonly #listener: LimitsListener;
  readonly #windows = new Map<string, readonly TrackedWindow[]>();
  /** By account: cancels the wait for its next reset. */
  readonly #alarms = new Map<string, () => void>();
  #saving: NodeJS.Timeout | undefined;

  constructor(host: Host, clock: Clock, report: Report, listener: LimitsListener) {
    this.#document = new Document(host, 'limits', schema, report);
    this.#clock = clock;
    this.#report = report;
    this.#listener = listener;
    for (const [account, windows] of Object.entries(this.#document.value.windows)) {
      // A reset that came while Bellows was closed is no longer news.
      this.#windows.set(account, passTime(windows, clock.now()).windows);
      this.#awaitReset(account);
    }
  }

  /** As last read. `asOf` gives how one stands now. */
  of(account: string): PlanWindow[] {
    return this.#known(account).map(planWindow);
  }

  /** Without the side limits, each of which belongs to one model that an agent may not use. */
  mainOf(account: string): PlanWindow[] {
    return this.of(account).filter(({ family }) => family === null);
  }

  /** A reading that is not `live` moves the meter, and tells nobody. */
  take(account: string, reading: LimitReading, live: boolean): void {
    const now = this.#clock.now();
    const known = this.#known(account);
    // Otherwise a clock that was set back would keep every later reading out.
    const dated = known.map((each) => (each.readAt > now + SECOND ? { ...each, readAt: 0, trail: [] } : each));
    const update = takeReading(dated, reading, now);
    if (update.windows !== dated) this.#apply(account, live ? update : { ...update, news: [] });
  }

  forget(account: string): void {
    this.#windows.delete(account);
    this.#awaitReset(account);
    this.#save();
  }

  close(): void {
    for (const cancel of this.#alarms.values()) cancel();
    if (this.#saving) this.#save();
  }

  #known(account: string): readonly TrackedWindow[] {
    return this.#windows.get(account) ?? [];
  }

  #apply(account: string, { windows, news }: Update): void {
    this.#windows.set(account, windows);
    // What has been told is stored first, so that no restart tells it again.
    if (news.length > 0) this.#save();
    else this.#saving ??= setTimeout(() => this.#save(), SAVE_AFTER);
    this.#awaitReset(account);
    this.#listener.changed();
    for (const each of news) this.#listener.news(account, each);
  }

  #awaitReset(account: string): void {
    this.#alarms.get(account)?.();
    const pending = this.#known(account).filter((each) => each.hit || endOf(each) > this.#clock.now());
    if (pending.length === 0) return;
    const cancel = this.#clock.at(Math.min(...pending.map(endOf)), () => {
      this.#apply(account, passTime(this.#known(account), this.#clock.now()));
      this.#listener.reset(account);
    });
    this.#alarms.set(account, cancel);
  }

  #save(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    try {
      this.#document.update(() => ({ windows: Object.fromEntries(this.#windows) }));
    } catch (error) {
      this.#report(`Plan readings could not be saved: ${messageOf(error)}`);
    }
  }
}

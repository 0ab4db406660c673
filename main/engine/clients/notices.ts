import { type AgentNotice, combine, noticeFor } from '../../../app/attention';
import type { Notice } from '../../../app/protocol/views';
import { SECOND } from '../../../app/quantities';
import { resolveSetting, type Scope, subjectOf } from '../../../app/settings/resolve';
import type { Agent } from '../agent/agent';
import type { Context } from '../context';
import type { Audience } from './audience';

/** Long enough for a slower source to say what an agent asks, and for a passing state to pass. */
const GATHER = 300;
/** Whatever happens within this long of one notification shares the next. */
const APART = 2 * SECOND;

/** Gathers what the user should hear about, and tells them what is still news, in one notification. */
export class Notices {
  readonly #context: Context;
  readonly #audience: Audience;
  readonly #waiting: (() => Notice | null)[] = [];
  #lastAt = 0;

  constructor(context: Context, audience: Audience) {
    this.#context = context;
    this.#audience = audience;
  }

  aboutAgent(agent: Agent, kind: AgentNotice): void {
    this.#add(() => {
      const { view } = agent;
      const wanted = this.#wants(kind, subjectOf(view));
      return wanted && !this.#audience.isLookingAt(view.id)
        ? noticeFor(kind, view, this.#context.clock.now(), agent.lastRing)
        : null;
    });
  }

  aboutAccount(title: string, body: string): void {
    this.#add(() => (this.#wants('limit', {}) ? { agent: null, kind: 'limit', title, body } : null));
  }

  #wants(kind: Notice['kind'], subject: Scope): boolean {
    const { scopes } = this.#context.settings;
    return (
      !resolveSetting('notify.muted', scopes, subject).value && resolveSetting(`notify.${kind}`, scopes, subject).value
    );
  }

  #add(read: () => Notice | null): void {
    const { clock } = this.#context;
    if (this.#waiting.push(read) > 1) return;
    // Bounded, in case the clock has been set back since the last.
    const wait = Math.min(APART, Math.max(GATHER, this.#lastAt + APART - clock.now()));
    clock.at(clock.now() + wait, () => {
      const notice = combine(this.#waiting.splice(0).flatMap((each) => each() ?? []));
      if (!notice) return;
      this.#lastAt = clock.now();
      this.#audience.notify(notice);
    });
  }
}

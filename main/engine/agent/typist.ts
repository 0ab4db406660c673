import { setTimeout as sleep } from 'node:timers/promises';
import type { Decision } from '../../../app/agent/decide';
import type { Facts } from '../../../app/agent/facts';
import { reduce } from '../../../app/agent/reduce';
import { withSummary } from '../../../app/carry-over/message';
import { isSlashCommand } from '../../../app/queue/message-text';
import { messageOf } from '../../../app/refusal';
import type { Keyboard } from '../../terminal/keyboard';
import type { Runner } from '../launch/runner';

/** Between the keys of an interrupt that takes more than one. */
const KEYS_APART = 250;
/** How many more of its delays a CLI gets to show pasted text. */
const LATE_LOOKS = 10;

/**
 * Says to a CLI what the rules ask for, if they still do once the files and the screen have been read to their ends.
 * The last decision and the write happen in one tick. A route that needs no typing is used where there is one.
 */
export class Typist {
  readonly #runner: Runner;
  readonly #keyboard: Keyboard;
  readonly #decide: (facts: Facts) => Decision;

  constructor(runner: Runner, keyboard: Keyboard, decide: (facts: Facts) => Decision) {
    this.#runner = runner;
    this.#keyboard = keyboard;
    this.#decide = decide;
  }

  async act(): Promise<void> {
    const { context, adapter, files, pane, dispatch } = this.#runner.stage;
    const { typing } = adapter;
    await this.#runner.run?.catchUp();
    const { action } = this.#decide(files.facts);
    if (!typing || !pane.level) return;
    const routes = this.#runner.run?.routes;
    const at = context.clock.now();

    if (action?.type === 'interrupt') {
      dispatch({ type: 'turn-cut', at });
      await (routes?.interrupt ? routes.interrupt() : this.#interrupt(typing.interrupt ?? []));
    } else if (action?.type === 'compact') {
      const { trigger, instructions } = action;
      const failed = (error: unknown): void =>
        dispatch({ type: 'compaction-failed', reason: messageOf(error), at: context.clock.now() });
      dispatch({ type: 'compaction-typed', trigger, at });
      // A route may answer only when the compaction is over, and a stop must not wait for that.
      if (routes?.compact) routes.compact(instructions).catch(failed);
      else await this.#type(typing.compact?.(instructions));
    } else if (action?.type === 'deliver') {
      await this.#deliver(action.id);
    }
  }

  /** It is stored as `sending` before the write, so that no crash can send it twice. That takes time, so it is decided again. */
  async #deliver(id: string): Promise<void> {
    const { context, adapter, files, pane, dispatch } = this.#runner.stage;
    const putBack = { type: 'message-marked', id, status: 'queued', at: context.clock.now() } as const;
    let written = false;
    dispatch({ ...putBack, status: 'sending' });
    try {
      const slashed = files.facts.queue[0]?.text.startsWith('/');
      const [commands] = await Promise.all([slashed ? this.#runner.run?.commands() : [], files.save()]);
      await this.#runner.run?.catchUp();
      const [message] = files.facts.queue;
      const { action } = this.#decide(reduce(files.facts, putBack));
      if (!pane.level || message?.id !== id || action?.type !== 'deliver') return;

      const summary = isSlashCommand(message.text) ? null : files.facts.summary;
      const text = summary ? withSummary(summary.text, message.text) : message.text;
      const route = this.#runner.run?.routes?.message;
      written = true;
      if (summary) dispatch({ type: 'summary-sent', at: putBack.at });
      await (route ? route(text) : this.#type(adapter.typing?.message?.(text, commands)));
    } finally {
      if (!written) dispatch(putBack);
    }
  }

  async #type(text = ''): Promise<void> {
    const { adapter, files } = this.#runner.stage;
    const submit = adapter.typing?.submit;
    this.#keyboard.type(text);
    if (!submit) return;
    const { run } = this.#runner;
    const { lastKeyAt } = files.facts;
    const pause = (): Promise<void> => sleep(submit.after).then(() => run?.catchUp());
    const shown = (): boolean => files.facts.box.value === 'draft';
    // A dialog that opened meanwhile would take the key for an answer.
    const idle = (): boolean => this.#runner.run === run && files.facts.activity.value === 'idle';
    this.#keyboard.hold();
    await pause();
    if (shown()) return this.#keyboard.type(idle() ? submit.key : '');

    // A busy CLI shows the text late. The user has the keyboard back meanwhile, and any key of theirs ends the wait.
    this.#keyboard.release(true);
    const undisturbed = (): boolean => idle() && files.facts.lastKeyAt === lastKeyAt;
    for (let look = 0; look < LATE_LOOKS && undisturbed() && !shown(); look++) await pause();
    await pause();
    if (undisturbed() && shown()) this.#keyboard.type(submit.key);
  }

  async #interrupt(keys: readonly string[]): Promise<void> {
    for (const [index, key] of keys.entries()) {
      if (index > 0) await sleep(KEYS_APART);
      if (this.#runner.stage.files.facts.activity.value === 'working') this.#keyboard.type(key);
    }
  }
}

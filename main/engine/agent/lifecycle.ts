import type { Decision } from '../../../app/agent/decide';
import type { UndatedEvent } from '../../../app/agent/events';
import type { CarryOverRequest, Facts } from '../../../app/agent/facts';
import type { AgentRecord } from '../../../app/agent/view';
import { type CompactionPolicy, limitChange } from '../../../app/compaction/policy';
import { Refusal } from '../../../app/refusal';
import { inTurn } from '../../one-at-a-time';
import type { Keyboard } from '../../terminal/keyboard';
import { screenText } from '../../terminal/screen';
import type { Context } from '../context';
import type { Runner } from '../launch/runner';
import { type Errand, runErrand } from './by-hand';
import { Typist } from './typist';

/** The pause before deciding again after an action, so that one which cannot go ahead does not spin. */
const AFTER_ACTING = 30;

export const CLOSING = 'Bellows is closing. Start it again first.';

/** What a lifecycle needs of its agent. */
export interface Subject {
  record(): AgentRecord;
  policy(): CompactionPolicy;
  decide(facts: Facts): Decision;
  tell(event: UndatedEvent): void;
  reconsider(): void;
  /** Resolves once what it has spent is known. */
  counted(): Promise<void>;
  /** Its process has ended. Resolves once its facts and record are those of the new conversation. */
  carryOver(request: CarryOverRequest, screen: string): Promise<void>;
  report(error: unknown): void;
}

/** All that is done to an agent's process: starting, taking up, typing into and ending it. No two of these overlap. */
export class Lifecycle {
  readonly #context: Context;
  readonly #agent: Subject;
  readonly #runner: Runner;
  readonly #keyboard: Keyboard;
  readonly #typist: Typist;
  readonly #inTurn = inTurn();
  /** Changes in progress or waiting. While there are any, no action begins. */
  #busy = 0;
  #onErrand = false;
  #closed = false;
  #liveSince: number | null = 0;

  constructor(context: Context, agent: Subject, runner: Runner, keyboard: Keyboard) {
    this.#context = context;
    this.#agent = agent;
    this.#runner = runner;
    this.#keyboard = keyboard;
    this.#typist = new Typist(runner, keyboard, agent.decide);
  }

  /** Null while it reads what happened under an earlier engine, and once closed. What came before is no news. */
  get liveSince(): number | null {
    return this.#liveSince;
  }

  /** Starts it, ending the running launch first. */
  async restart(fresh: boolean): Promise<void> {
    if (this.#facts.link !== null) await this.#context.site.reach(this.#agent.record());
    return this.#change(() => this.#startAgain(fresh));
  }

  /** Takes up an agent that was running when the last engine ended. A failure shows as the agent's exit reason. */
  async restore(): Promise<void> {
    const { site, clock } = this.#context;
    if (this.#facts.process.phase === 'exited') return;
    if (site.down) {
      this.#liveSince = clock.now();
      this.linkChanged();
      await Promise.allSettled([site.reach(this.#agent.record())]);
    } else {
      this.#liveSince = null;
      await this.#takeUp();
    }
  }

  /** Holds it while its machine is out of reach, and afterwards takes it up as a new engine would. */
  linkChanged(): void {
    const { down } = this.#context.site;
    if (down) this.#agent.tell({ type: 'link', down: down.message });
    else if (this.#facts.link !== null) void this.#takeUp();
  }

  /** Gives up on a process that cannot be reached to be ended. */
  forsake(): void {
    if (this.#facts.link !== null) this.#agent.tell({ type: 'exited', reason: null });
  }

  /** Its terminal was taken from under it. */
  resumeLost(): void {
    const { launch } = this.#facts;
    // A stop or a restart that was already waiting has the last word.
    const resume = async (): Promise<void> => {
      if (this.#liveSince !== null && this.#facts.launch === launch) await this.#resumeUnasked();
    };
    this.#change(resume).catch((error) => this.#closed || this.#agent.report(error));
  }

  /** Does what the rules ask for, unless it is busy: they are asked again afterwards. */
  actIfFree(): void {
    if (this.#busy === 0) this.#change(() => this.#act()).catch(this.#agent.report);
  }

  /** Resolves once it is done, or has begun to wait. */
  carryOver(request: CarryOverRequest): Promise<void> {
    return this.#change(async () => {
      this.#agent.tell({ type: 'carry-over-requested', request });
      await this.#save();
      await this.#act();
    });
  }

  async runErrand(errand: Errand): Promise<void> {
    const { byHand, title } = this.#context.kinds.of(this.#agent.record().kind);
    if (!byHand) throw new Refusal(`Nothing is typed into ${title} in that way. Send it a message.`);
    // A second click must not wait its turn, and be typed into whatever the first has begun.
    if (this.#onErrand) throw new Refusal('Bellows is already typing there.');
    this.#onErrand = true;
    try {
      await this.#change(() => runErrand(errand, byHand, this.#runner.stage, this.#keyboard));
    } finally {
      this.#onErrand = false;
    }
  }

  async stop(): Promise<void> {
    const { site } = this.#context;
    if (this.#facts.link !== null) {
      await site.reach().catch((error: unknown) => {
        if (site.down?.outlook !== 'halted') throw error;
        this.forsake();
      });
    }
    return this.#change(async () => {
      await this.#runner.end();
      this.#agent.tell({ type: 'exited', reason: null });
      await this.#save();
    });
  }

  /** As the engine ends. One that was running is taken up, or else resumed, at the next start. */
  close(process: 'leave' | 'stop'): Promise<void> {
    return this.#queue(async () => {
      // One that could not be taken up may still be running, and the next engine finds it by its launch.
      const outOfReach = this.#facts.link !== null || this.#liveSince === null;
      this.#liveSince = null;
      this.#closed = true;
      this.#agent.reconsider();
      if (outOfReach) await this.#runner.letGo();
      else if (process === 'stop' || !(await this.#runner.leave())) {
        await this.#runner.end();
        if (this.#facts.process.phase !== 'exited') this.#agent.tell({ type: 'launching' });
      }
      this.#runner.stage.pane.dispose();
      await this.#runner.stage.files.close();
    });
  }

  get #facts(): Facts {
    return this.#runner.stage.files.facts;
  }

  #save(): Promise<void> {
    return this.#runner.stage.files.save();
  }

  async #takeUp(): Promise<void> {
    const takenUp = this.#change(async () => {
      const { launch, process } = this.#facts;
      const { link } = this.#context.site;
      if (link.aborted) return;
      const liveSince = this.#liveSince;
      const wanted = process.phase !== 'exited' && !this.#runner.attached;
      this.#liveSince = null;
      const rejoined =
        wanted && launch && (await this.#runner.rejoin(this.#agent.record(), launch).catch(this.#agent.report));
      this.#liveSince = liveSince ?? this.#context.clock.now();
      if (link.aborted) return;
      this.#agent.tell({ type: 'link', down: null });
      if (wanted && !rejoined) await this.#startAgain(false);
    });
    await Promise.allSettled([takenUp]);
  }

  async #act(): Promise<void> {
    await this.#typist.act();
    const { action } = this.#agent.decide(this.#facts);
    if (action?.type === 'carry-over') return this.#carryOver(action.request);
    if (!this.#runner.stage.pane.level || action?.type !== 'relaunch') return;
    const text = limitChange(this.#facts, this.#agent.policy()) ?? '';
    await this.#resumeUnasked();
    this.#agent.tell({ type: 'restarted', text });
  }

  /** If the old conversation cannot be archived, the agent stays in it. */
  async #carryOver(request: CarryOverRequest): Promise<void> {
    // A program may clear its screen as it ends.
    const screen = screenText(await this.#runner.stage.pane.read());
    await this.#runner.end();
    this.#agent.tell({ type: 'launching' });
    try {
      await this.#agent.carryOver(request, screen);
    } finally {
      this.#agent.tell({ type: 'carry-over-requested', request: null });
      await this.#runner.start(this.#agent.record(), false);
    }
  }

  /** The user may be about to type, not knowing of it. */
  #resumeUnasked(): Promise<void> {
    this.#keyboard.hold();
    return this.#startAgain(false);
  }

  async #startAgain(fresh: boolean): Promise<void> {
    await this.#runner.end();
    await this.#runner.start(this.#agent.record(), fresh);
  }

  #change(job: () => Promise<void>): Promise<void> {
    return this.#queue(async () => {
      // A window stays connected while the engine closes, and nothing would watch what it started.
      if (this.#closed) throw new Refusal(CLOSING);
      await this.#agent.counted();
      await job();
    });
  }

  async #queue(job: () => Promise<void>): Promise<void> {
    this.#busy++;
    try {
      await this.#inTurn(job);
    } finally {
      setTimeout(() => {
        this.#busy--;
        this.#agent.reconsider();
      }, AFTER_ACTING);
    }
  }
}

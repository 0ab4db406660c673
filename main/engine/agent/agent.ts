import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { notAfter } from '../../../app/agent/clock-set-back';
import { type Decision, decide } from '../../../app/agent/decide';
import type { AgentEvent } from '../../../app/agent/events';
import { type CarryOverRequest, type Facts, isHistory } from '../../../app/agent/facts';
import { reduce } from '../../../app/agent/reduce';
import type { Signal } from '../../../app/agent/signals';
import { stateOf } from '../../../app/agent/state';
import { type AgentRecord, viewOf } from '../../../app/agent/view';
import { type AgentNotice, isNewRing, noticeKind, type Ring } from '../../../app/attention';
import { type CompactionPolicy, limitChange } from '../../../app/compaction/policy';
import type { AgentView } from '../../../app/protocol/views';
import { messageOf, Refusal } from '../../../app/refusal';
import type { Chat } from '../../agents/chat';
import type { TerminalSize } from '../../machines/machine';
import { Disconnected, unlessDisconnected } from '../../machines/remote/transport';
import { inTurn } from '../../one-at-a-time';
import { hasKeyPress } from '../../terminal/escapes';
import { Keyboard } from '../../terminal/keyboard';
import type { Pane } from '../../terminal/pane';
import { screenText } from '../../terminal/screen';
import { policyOf } from '../compaction/policy';
import { at, type Context } from '../context';
import { Runner } from '../launch/runner';
import { AgentFiles, type ContextReading } from '../storage/agent-files';
import { type Errand, runErrand } from './by-hand';
import { Typist } from './typist';

/** The pause before deciding again after an action, so that one which cannot go ahead does not spin. */
const AFTER_ACTING = 30;
const CLOCK_SET_BACK = "This computer's clock has gone back. Agents work on, but idle times count from now.";

export interface AgentListener {
  changed(view: AgentView): void;
  notice(agent: Agent, kind: AgentNotice): void;
  spent(agent: Agent): void;
  printed(agent: Agent): void;
  /** Its process has ended. Resolves once its facts and record are those of the new conversation. */
  carryOver(agent: Agent, request: CarryOverRequest, screen: string): Promise<void>;
  /** `live` is false for what it reported under an earlier engine. */
  limits(agent: Agent, reading: Extract<Signal, { type: 'limits' }>, live: boolean): void;
}

/** An event that happens now. */
type Undated<Event = AgentEvent> = Event extends AgentEvent ? Omit<Event, 'at'> : never;

/** One agent: feeds events to the rules, and carries out what they decide. */
export class Agent {
  readonly folder: string;
  readonly #context: Context;
  readonly #listener: AgentListener;
  readonly #files: AgentFiles;
  readonly #runner: Runner;
  readonly #keyboard: Keyboard;
  readonly #typist: Typist;
  /** Starts, stops and restarts never overlap. */
  readonly #inTurn = inTurn();
  #record: AgentRecord;
  #view: AgentView;
  #stateSince: number;
  #ledgerLoaded: Promise<void> | undefined;
  #cancelWake: (() => void) | undefined;
  #pendingThought = false;
  #lastRing: Ring | null = null;
  #onErrand = false;
  #closed = false;
  /** Actions and lifecycle changes in progress. While there are any, no action begins. */
  #busy = 0;
  /** Null while it reads what happened under an earlier engine, and once closed. What came before is no news. */
  #liveSince: number | null = 0;

  constructor(engine: Context, record: AgentRecord, listener: AgentListener) {
    const context = at(engine, () => engine.sites.of(record));
    this.folder = join(context.host.home, 'agents', record.id);
    this.#context = context;
    this.#listener = listener;
    this.#record = record;
    this.#files = new AgentFiles(engine.machine, this.folder, context.report, () => context.site);
    this.#runner = new Runner(context, record, this.#files, {
      dispatch: (event) => this.#dispatch(event),
      instructions: () => this.policy.instructions,
      rang: (text) => this.#rang(text),
      printed: () => listener.printed(this),
      lost: () => this.#resumeLost(),
    });
    this.#keyboard = new Keyboard((data) => this.pane.write(data));
    this.#typist = new Typist(this.#runner, this.#keyboard, (facts) => this.#decide(facts));
    this.#stateSince = this.facts.activity.at || context.clock.now();
    this.#view = this.view;
  }

  get record(): AgentRecord {
    return this.#record;
  }

  set record(record: AgentRecord) {
    this.#record = record;
    this.reconsider();
  }

  get facts(): Facts {
    return this.#files.facts;
  }

  get pane(): Pane {
    return this.#runner.stage.pane;
  }

  /** While it runs as one. */
  get chat(): Chat | null {
    return this.#runner.run?.chat ?? null;
  }

  get policy(): CompactionPolicy {
    return policyOf(this.#context, this.#record, this.facts.cliChoices);
  }

  get view(): AgentView {
    return this.#viewOf(this.#decide());
  }

  /** The view that clients were last sent, which costs nothing. */
  get shown(): AgentView {
    return this.#view;
  }

  get lastRing(): Ring | null {
    return this.#lastRing;
  }

  tell(event: Undated): void {
    this.#dispatch({ ...event, at: this.#context.clock.now() });
  }

  save(): Promise<void> {
    return this.#files.save();
  }

  /** Resolves once its hooks know of its present caps, summary and instructions, or its chat of its settings. */
  async updateGate(): Promise<void> {
    this.chat?.settingsChanged();
    await this.#runner.run?.gate?.update().catch(unlessDisconnected());
  }

  contextHistory(): Promise<ContextReading[]> {
    return this.#files.contextHistory();
  }

  press(data: string): void {
    this.#keyboard.press(data);
    if (hasKeyPress(data)) this.tell({ type: 'key' });
  }

  resize(size: TerminalSize): void {
    this.pane.resize(size);
    this.#files.size = size;
    this.#files.saveSoon();
  }

  /** Starts it, ending the running launch first. */
  async restart(fresh: boolean): Promise<void> {
    if (this.facts.link !== null) await this.#context.site.reach(this.#record);
    return this.#change(() => this.#startAgain(fresh));
  }

  /** Takes up an agent that was running when the last engine ended. A failure shows as the agent's exit reason. */
  async restore(): Promise<void> {
    this.#checkClock();
    const { site } = this.#context;
    if (this.facts.process.phase === 'exited') return;
    if (site.down) {
      this.#liveSince = this.#context.clock.now();
      this.linkChanged();
      await Promise.allSettled([site.reach(this.#record)]);
    } else {
      this.#liveSince = null;
      await this.#takeUp();
    }
  }

  /** Holds it while its machine is out of reach, and afterwards takes it up as a new engine would. */
  linkChanged(): void {
    const { down } = this.#context.site;
    if (down) this.tell({ type: 'link', down: down.message });
    else if (this.facts.link !== null) void this.#takeUp();
  }

  /** Gives up on a process that cannot be reached to be ended. */
  forsake(): void {
    if (this.facts.link !== null) this.tell({ type: 'exited', reason: null });
  }

  /** Resolves once it is done, or has begun to wait. */
  carryOver(request: CarryOverRequest): Promise<void> {
    return this.#change(async () => {
      this.tell({ type: 'carry-over-requested', request });
      await this.save();
      await this.#act();
    });
  }

  async runErrand(errand: Errand): Promise<void> {
    const { byHand, title } = this.#context.kinds.of(this.#record.kind);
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
    if (this.facts.link !== null) {
      await site.reach().catch((error: unknown) => {
        if (site.down?.outlook !== 'halted') throw error;
        this.forsake();
      });
    }
    return this.#change(async () => {
      await this.#runner.end();
      this.tell({ type: 'exited', reason: null });
      await this.save();
    });
  }

  /** As the engine ends. One that was running is taken up, or else resumed, at the next start. */
  close(process: 'leave' | 'stop'): Promise<void> {
    return this.#change(async () => {
      this.#liveSince = null;
      this.#cancelWake?.();
      this.#closed = true;
      if (this.facts.link !== null) await this.#runner.letGo();
      else if (process === 'stop' || !(await this.#runner.leave())) {
        await this.#runner.end();
        if (this.facts.process.phase !== 'exited') this.tell({ type: 'launching' });
      }
      this.pane.dispose();
      await this.save();
    });
  }

  /** Decides again, once everything that happens in this tick is known. */
  reconsider(): void {
    if (this.#pendingThought) return;
    this.#pendingThought = true;
    queueMicrotask(() => this.#think());
  }

  #dispatch(event: AgentEvent): void {
    this.#checkClock();
    const before = this.facts;
    if (event.type === 'request') {
      const { ledger } = this.#files;
      if (!isHistory(before, event.at) && ledger.add(event.request, event.at, this.#record.account)) this.#countSpend();
      return;
    }
    if (event.type === 'limits') {
      if (!isHistory(before, event.at)) this.#listener.limits(this, event, this.#liveSince !== null);
      return;
    }
    const after = reduce(before, event);
    if (after === before) return;
    this.#files.facts = after;
    if (event.type !== 'key' || before.unread) this.#files.saveSoon();
    if (stateOf(after) !== stateOf(before)) this.#stateSince = this.#context.clock.now();
    if (after.activity.value !== before.activity.value) this.#runner.run?.box.readSoon();
    if (after.context !== before.context) this.#files.noteContext(before.context);
    if (stateOf(before) === 'starting' && stateOf(after) !== 'starting')
      this.#keyboard.release(after.box.value !== 'hidden');
    if (after.caps !== before.caps || after.summary !== before.summary)
      this.updateGate().catch((error) => this.#report(error));
    const kind = this.#liveSince !== null && noticeKind(before, after, this.#liveSince);
    if (kind) this.#listener.notice(this, kind);
    this.reconsider();
  }

  /** A CLI whose state is followed has its own notices, which say more. */
  #rang(text: string): void {
    if (this.#liveSince === null || this.#runner.stage.adapter.capabilities.state) return;
    const at = this.#context.clock.now();
    const isNew = isNewRing(this.#lastRing, this.facts.lastKeyAt, at);
    this.#lastRing = { at, text: text || (isNew ? '' : (this.#lastRing?.text ?? '')) };
    if (isNew) this.#listener.notice(this, 'bell');
  }

  async #takeUp(): Promise<void> {
    const takenUp = this.#change(async () => {
      const { launch, process } = this.facts;
      const { link } = this.#context.site;
      if (this.#closed || link.aborted) return;
      const liveSince = this.#liveSince;
      const wanted = process.phase !== 'exited' && !this.#runner.attached;
      this.#liveSince = null;
      const rejoined =
        wanted && launch && (await this.#runner.rejoin(this.#record, launch).catch((error) => this.#report(error)));
      this.#liveSince = liveSince ?? this.#context.clock.now();
      if (link.aborted) return;
      this.tell({ type: 'link', down: null });
      if (wanted && !rejoined) await this.#startAgain(false);
    });
    await Promise.allSettled([takenUp]);
  }

  #resumeLost(): void {
    const { launch } = this.facts;
    // A stop or a restart that was already waiting has the last word.
    const resume = async (): Promise<void> => {
      if (this.#liveSince !== null && this.facts.launch === launch) await this.#resumeUnasked();
    };
    this.#change(resume).catch((error) => this.#report(error));
  }

  #checkClock(): void {
    const facts = notAfter(this.facts, this.#context.clock.now());
    if (facts !== this.facts) this.#context.report(CLOCK_SET_BACK);
    this.#files.facts = facts;
  }

  #countSpend(): void {
    this.tell({ type: 'spend', tally: this.#files.ledger.tally });
    this.#listener.spent(this);
  }

  #report(error: unknown): void {
    if (!(error instanceof Disconnected)) this.#context.report(`${this.#record.name}: ${messageOf(error)}`);
  }

  #think(): void {
    this.#pendingThought = false;
    if (this.#liveSince === null) return;
    let decision = this.#decide();
    for (; decision.action?.type === 'record'; decision = this.#decide()) this.#dispatch(decision.action.event);

    this.#cancelWake?.();
    this.#cancelWake =
      decision.wakeAt === null ? undefined : this.#context.clock.at(decision.wakeAt, () => this.reconsider());
    const view = this.#viewOf(decision);
    if (!isDeepStrictEqual(view, this.#view)) this.#listener.changed(view);
    this.#view = view;
    if (decision.action && this.#busy === 0) {
      this.#change(() => this.#act()).catch((error) => this.#report(error));
    }
  }

  async #act(): Promise<void> {
    await this.#typist.act();
    const { action } = this.#decide();
    if (action?.type === 'carry-over') return this.#carryOver(action.request);
    if (!this.pane.level || action?.type !== 'relaunch') return;
    const text = limitChange(this.facts, this.policy) ?? '';
    await this.#resumeUnasked();
    this.tell({ type: 'restarted', text });
  }

  /** If the old conversation cannot be archived, the agent stays in it. */
  async #carryOver(request: CarryOverRequest): Promise<void> {
    // A program may clear its screen as it ends.
    const screen = screenText(await this.pane.read());
    await this.#runner.end();
    this.tell({ type: 'launching' });
    try {
      await this.#listener.carryOver(this, request, screen);
    } finally {
      this.tell({ type: 'carry-over-requested', request: null });
      await this.#runner.start(this.#record, false);
    }
  }

  /** The user may be about to type, not knowing of it. */
  #resumeUnasked(): Promise<void> {
    this.#keyboard.hold();
    return this.#startAgain(false);
  }

  async #startAgain(fresh: boolean): Promise<void> {
    await this.#runner.end();
    await this.#runner.start(this.#record, fresh);
  }

  async #change(job: () => Promise<void>): Promise<void> {
    this.#busy++;
    this.#ledgerLoaded ??= this.#files.ledger.load(this.#context.sites.here.machine).then(() => this.#countSpend());
    try {
      await this.#inTurn(async () => {
        await this.#ledgerLoaded;
        await job();
      });
    } finally {
      setTimeout(() => {
        this.#busy--;
        this.reconsider();
      }, AFTER_ACTING);
    }
  }

  #viewOf(decision: Decision): AgentView {
    const { clock, settings } = this.#context;
    const moment = { stateSince: this.#stateSince, prices: settings.prices, now: clock.now() };
    return viewOf(this.#record, this.facts, this.policy, decision, moment);
  }

  #decide(facts = this.facts): Decision {
    return decide(facts, this.policy, this.#context.clock.now());
  }
}

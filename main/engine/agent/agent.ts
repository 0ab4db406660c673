import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { notAfter } from '../../../app/agent/clock-set-back';
import { type Decision, decide } from '../../../app/agent/decide';
import type { AgentEvent, UndatedEvent } from '../../../app/agent/events';
import { type CarryOverRequest, type Facts, isHistory } from '../../../app/agent/facts';
import { reduce } from '../../../app/agent/reduce';
import type { Signal } from '../../../app/agent/signals';
import { stateOf } from '../../../app/agent/state';
import { type AgentRecord, viewOf } from '../../../app/agent/view';
import { type AgentNotice, isNewRing, noticeKind, type Ring } from '../../../app/attention';
import type { CompactionPolicy } from '../../../app/compaction/policy';
import type { AgentView } from '../../../app/protocol/views';
import { messageOf, Refusal } from '../../../app/refusal';
import type { Chat } from '../../agents/chat';
import type { TerminalSize } from '../../machines/machine';
import { Disconnected, unlessDisconnected } from '../../machines/remote/transport';
import { hasKeyPress } from '../../terminal/escapes';
import { Keyboard } from '../../terminal/keyboard';
import type { Pane } from '../../terminal/pane';
import { policyOf } from '../compaction/policy';
import { at, type Context } from '../context';
import { Runner } from '../launch/runner';
import { AgentFiles, type ContextReading } from '../storage/agent-files';
import { Lifecycle, type Subject } from './lifecycle';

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

/** One agent: feeds events to the rules, and has its `life` carry out what they decide. */
export class Agent {
  readonly folder: string;
  readonly life: Lifecycle;
  readonly #context: Context;
  readonly #listener: AgentListener;
  readonly #files: AgentFiles;
  readonly #runner: Runner;
  readonly #keyboard: Keyboard;
  #record: AgentRecord;
  #view: AgentView;
  #stateSince: number;
  #ledgerLoaded: Promise<void> | undefined;
  #cancelWake: (() => void) | undefined;
  #pendingThought = false;
  #lastRing: Ring | null = null;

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
      lost: () => this.life.resumeLost(),
    });
    this.#keyboard = new Keyboard((data) => this.pane.write(data));
    const subject: Subject = {
      record: () => this.#record,
      policy: () => this.policy,
      decide: (facts) => this.#decide(facts),
      tell: (event) => this.tell(event),
      reconsider: () => this.reconsider(),
      counted: () => this.#loadLedger(),
      carryOver: (request, screen) => listener.carryOver(this, request, screen),
      report: (error) => this.#report(error),
    };
    this.life = new Lifecycle(context, subject, this.#runner, this.#keyboard);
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

  tell(event: UndatedEvent): void {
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

  /** Decides again, once everything that happens in this tick is known. */
  reconsider(): void {
    if (this.#pendingThought) return;
    this.#pendingThought = true;
    queueMicrotask(() => this.#think());
  }

  #dispatch(event: AgentEvent): void {
    this.#checkClock();
    const before = this.facts;
    const { liveSince } = this.life;
    if (event.type === 'request') {
      const { ledger } = this.#files;
      if (!isHistory(before, event.at) && ledger.add(event.request, event.at, this.#record.account)) this.#countSpend();
      return;
    }
    if (event.type === 'limits') {
      if (!isHistory(before, event.at)) this.#listener.limits(this, event, liveSince !== null);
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
    const kind = liveSince !== null && noticeKind(before, after, liveSince);
    if (kind) this.#listener.notice(this, kind);
    this.reconsider();
  }

  /** A CLI whose state is followed has its own notices, which say more. */
  #rang(text: string): void {
    if (
      this.life.liveSince === null ||
      (this.#runner.stage.adapter.capabilities.state && stateOf(this.facts) !== 'unknown')
    )
      return;
    const at = this.#context.clock.now();
    const isNew = isNewRing(this.#lastRing, this.facts.lastKeyAt, at);
    this.#lastRing = { at, text: text || (isNew ? '' : (this.#lastRing?.text ?? '')) };
    if (isNew) this.#listener.notice(this, 'bell');
  }

  #checkClock(): void {
    const facts = notAfter(this.facts, this.#context.clock.now());
    if (facts !== this.facts) this.#context.report(CLOCK_SET_BACK);
    this.#files.facts = facts;
  }

  /** Without it no cap would hold, so nothing is done to an agent whose ledger is unreadable. */
  #loadLedger(): Promise<void> {
    this.#ledgerLoaded ??= this.#files.ledger.load(this.#context.sites.here.machine).then(
      () => this.#countSpend(),
      (error: unknown) => {
        const refusal = new Refusal(
          `Its spend cannot be read (${messageOf(error)}). Mend that, then start Bellows again.`,
        );
        this.#report(refusal);
        throw refusal;
      },
    );
    return this.#ledgerLoaded;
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
    this.#cancelWake?.();
    if (this.life.liveSince === null) return;
    let decision = this.#decide();
    for (; decision.action?.type === 'record'; decision = this.#decide()) this.#dispatch(decision.action.event);

    this.#cancelWake =
      decision.wakeAt === null ? undefined : this.#context.clock.at(decision.wakeAt, () => this.reconsider());
    const view = this.#viewOf(decision);
    if (!isDeepStrictEqual(view, this.#view)) this.#listener.changed(view);
    this.#view = view;
    if (decision.action) this.life.actIfFree();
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

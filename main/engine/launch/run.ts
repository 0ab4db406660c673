import type { AgentEvent } from '../../../app/agent/events';
import type { Launch } from '../../../app/agent/facts';
import type { AgentRecord } from '../../../app/agent/view';
import { messageOf } from '../../../app/refusal';
import type { Adapter, Observer, Place } from '../../agents/adapter';
import type { Chat } from '../../agents/chat';
import { unlessDisconnected } from '../../machines/remote/transport';
import type { Pane } from '../../terminal/pane';
import { Gate } from '../budget/gate';
import { chatHost } from '../chat/chat-host';
import type { Context } from '../context';
import type { AgentFiles } from '../storage/agent-files';
import { BoxWatch } from './box-watch';
import { Sources } from './sources';

/** The parts of an agent that outlast its launches. */
export interface Stage {
  readonly context: Context;
  readonly adapter: Adapter;
  readonly files: AgentFiles;
  readonly pane: Pane;
  dispatch(event: AgentEvent): void;
  instructions(): string;
}

/** Everything that watches one launch: its adapter's observer and files, its screen and its gate. */
export class Run {
  readonly box: BoxWatch;
  readonly gate: Gate | null;
  readonly #stage: Stage;
  readonly #sources: Sources;
  #observer: Observer | null = null;
  #chat: Chat | null = null;
  #place: Place | null = null;
  /** What the screen said before there was an observer to tell. */
  readonly #early: ((observer: Observer) => void)[] = [];

  constructor(stage: Stage) {
    const { context, adapter, files, pane, dispatch, instructions } = stage;
    const { machine, clock, report } = context;
    const facts = (): AgentFiles['facts'] => files.facts;
    // A source that fails costs the agent a feature, and nothing else.
    const unreadable = (error: unknown): void =>
      dispatch({
        type: 'limitation',
        reason: `Some of its signals could not be read: ${messageOf(error)}`,
        at: clock.now(),
      });

    this.#stage = stage;
    this.#sources = new Sources(machine, files.position, () => files.saveSoon(), unreadable);
    this.box = new BoxWatch(adapter.typing, {
      pane,
      clock,
      far: context.site.clock,
      facts,
      dispatch,
      observer: () => this.#observer,
    });
    this.gate = adapter.brakes
      ? new Gate(machine, files.gateFolder, adapter.brakes, {
          facts,
          dispatch,
          instructions,
          catchUp: () => this.#sources.catchUp(),
          now: () => clock.now(),
          failed: unlessDisconnected((error) => report(`A budget could not be checked: ${messageOf(error)}`)),
        })
      : null;
  }

  get routes(): Observer['routes'] {
    return this.#observer?.routes;
  }

  get chat(): Chat | null {
    return this.#chat;
  }

  /** Takes the place of `observe` for a launch with no process. */
  async openChat(record: AgentRecord, place: Place, launch: Launch): Promise<void> {
    this.#chat = (await this.#stage.adapter.chat?.open(await chatHost(this.#stage, record, place, launch))) ?? null;
    this.#observer = this.#chat;
    await this.box.read();
  }

  observe(place: Place, pid: number, { startedAt, hooks }: Launch): void {
    const { adapter, files, pane, dispatch } = this.#stage;
    const sources = this.#sources;
    // An adapter lives by its own machine's clock.
    const far = this.#stage.context.site.clock;
    const { context, model, compaction } = files.facts;
    const observer =
      adapter.observe?.({
        ...place,
        pid,
        startedAt: far.there(startedAt),
        hooks,
        conversation: files.facts.conversation,
        known: {
          context: context && { ...context, at: far.there(context.at) },
          model: model?.id,
          compactingSince: compaction?.phase === 'running' ? far.there(compaction.since) : null,
        },
        folder: files.launchFolder,
        emit: (signal) => dispatch(far.signalHere(signal)),
        record: (conversation) => files.record(conversation),
        reply: (data) => pane.answer(data),
        follow: (path, markers, line) => sources.follow(path, markers, line),
        watch: (path, look) => sources.watch(path, look),
      }) ?? {};
    this.#observer = observer;
    this.#place = place;
    if (observer.spooled) sources.spool(files.spoolFolder, observer);
    for (const tell of this.#early.splice(0)) tell(observer);
    this.box.readSoon();
    this.gate?.open();
  }

  tell(news: (observer: Observer) => void): void {
    if (this.#observer) news(this.#observer);
    else this.#early.push(news);
  }

  /** The names of the slash commands that the user has given this CLI. */
  async commands(): Promise<string[]> {
    const found = this.#place && (await this.#stage.adapter.commands?.(this.#place));
    return found?.map(({ name }) => name.replace(/^\//, '')) ?? [];
  }

  /** Brings the facts level with the files and the screen. */
  async catchUp(): Promise<void> {
    await this.#sources.catchUp();
    await this.box.read();
  }

  /** Reads what is left, and stops. */
  async close(): Promise<void> {
    this.box.close();
    this.gate?.close();
    await this.#sources.close();
    await this.#observer?.close?.();
  }
}

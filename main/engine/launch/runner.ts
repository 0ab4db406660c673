import type { AgentEvent } from '../../../app/agent/events';
import type { Launch } from '../../../app/agent/facts';
import type { AgentRecord } from '../../../app/agent/view';
import { isSlashCommand } from '../../../app/queue/message-text';
import { messageOf } from '../../../app/refusal';
import { terminalColours } from '../../../app/terminal-colours';
import type { TerminalListener, TerminalProcess } from '../../machines/machine';
import { join } from '../../machines/paths';
import { Disconnected, unlessDisconnected } from '../../machines/remote/transport';
import { Pane } from '../../terminal/pane';
import { screenText } from '../../terminal/screen';
import { unlessAborted } from '../../unless-aborted';
import { placeOfAgent } from '../accounts/place';
import { chatSetup } from '../chat/chat-host';
import type { Context } from '../context';
import type { AgentFiles } from '../storage/agent-files';
import { exitReason } from './exit-reason';
import { prepareLaunch } from './prepare-launch';
import { Run, type Stage } from './run';

export interface RunnerListener {
  dispatch(event: AgentEvent): void;
  /** The standing ones for compacting. */
  instructions(): string;
  /** A bell, which has no text, or a terminal notification. */
  rang(text: string): void;
  printed(): void;
  /** Its terminal was taken from under it, as when the tmux server is killed. */
  lost(): void;
}

interface Heard {
  readonly exited: Promise<number | null>;
  readonly link: AbortSignal;
}

interface Running {
  readonly process: TerminalProcess;
  /** Aborts when its machine is cut off, after which nothing is known of it. */
  readonly link: AbortSignal;
  /** Resolves once it has exited or is cut off, and its sources have been read to their ends. */
  readonly ended: Promise<void>;
  /** Set when we end it, and so have no exit to explain. */
  ending: boolean;
}

/** Runs an agent's CLI in its pane, or its chat in the engine, one launch after another. */
export class Runner {
  stage: Stage;
  readonly #lost: () => void;
  #run: Run | null = null;
  #running: Running | null = null;

  constructor(context: Context, record: AgentRecord, files: AgentFiles, listener: RunnerListener) {
    const nowThere = (): number => context.site.clock.there(context.clock.now());
    const pane = new Pane(record.id, files.size, {
      programStatus: (text) => this.#run?.tell((observer) => observer.programStatus?.(text, nowThere())),
      title: (text) => this.#run?.tell((observer) => observer.title?.(text, nowThere())),
      alert: listener.rang,
      parsed: () => {
        this.#run?.box.readSoon();
        listener.printed();
      },
      colours: () => terminalColours[context.theme()],
    });
    const { dispatch, instructions } = listener;
    this.stage = { context, files, pane, adapter: context.kinds.of(record.kind), dispatch, instructions };
    this.#lost = listener.lost;
  }

  /** What watches the present launch. */
  get run(): Run | null {
    return this.#run;
  }

  /** Whether a process is being heard. */
  get attached(): boolean {
    return this.#running?.link.aborted === false;
  }

  /** Throws, with the agent marked as exited, if it cannot start. */
  async start(record: AgentRecord, fresh: boolean): Promise<void> {
    // A carry-over may have changed its kind.
    this.stage = { ...this.stage, adapter: this.stage.context.kinds.of(record.kind) };
    const { context, dispatch } = this.stage;
    dispatch({ type: 'launching', at: context.clock.now() });
    try {
      await context.site.reach(record, 'launch');
      dispatch({ type: 'link', down: null, at: context.clock.now() });
      await this.#launch(record, fresh);
    } catch (error) {
      await this.#stopWatching();
      await this.#removeSecrets();
      dispatch({ type: 'exited', reason: messageOf(error), at: context.clock.now() });
      throw error;
    }
  }

  /** Reads what a launch has done since an earlier engine or link last saw it, and takes it up if its terminal is still there. */
  async rejoin(record: AgentRecord, launch: Launch): Promise<boolean> {
    const { context, files, pane, dispatch } = this.stage;
    await this.letGo();
    // What an observer knew of a turn under way went with the last engine, and reading again is harmless.
    if (files.facts.turn) files.position.offsets.clear();
    const { listener, ...heard } = this.#listen();
    const place = await placeOfAgent(context, record);
    const run = new Run(this.stage);
    this.#run = run;
    const { backend, pid, stamp } = launch;
    if (backend === null || pid === null) {
      // A chat went with its engine. Opening it counts what it had recorded.
      await run.openChat(record, place, launch);
      return false;
    }
    const process = await (await context.site.backends.named(backend))?.attach(record.id, { pid, stamp }, listener);
    run.observe(place, pid, launch);
    if (process) this.#adopt(process, heard, false);
    await pane.read();
    await (process ? run.catchUp().then(() => run.gate?.update()) : this.#stopWatching());
    const [first] = files.facts.queue;
    // A command is acknowledged only by leaving the input box, which it may never have reached.
    if (first?.status === 'sending' && isSlashCommand(first.text)) {
      dispatch({ type: 'message-marked', id: first.id, status: 'unconfirmed', at: context.clock.now() });
    }
    return Boolean(process);
  }

  /** Ends the process tree and reads what it left. The caller says what that means for the agent. */
  async end(): Promise<void> {
    const running = this.#running;
    const { link, launch } = this.stage.files.facts;
    if (link !== null && launch) throw new Disconnected(link);
    if (!running) return this.#stopWatching();
    running.ending = true;
    await unlessAborted(running.link, running.process.kill());
    await running.ended;
  }

  /** Stops watching a launch that is cut off. */
  async letGo(): Promise<void> {
    if (!this.attached) await this.#running?.ended;
    await this.#stopWatching();
  }

  /** Stops watching a process that can outlive the engine, and says whether there was one. */
  async leave(): Promise<boolean> {
    const process = this.#running?.process;
    if (!process?.leave) return false;
    process.leave();
    await this.#stopWatching();
    return true;
  }

  async #launch(record: AgentRecord, fresh: boolean): Promise<void> {
    const { context, adapter, files, pane, dispatch } = this.stage;
    const backend = adapter.chat ? null : await context.site.backends.choose(record.backend);
    const { place, command, plan, limits, cliChoices, resume, variables, mcpServers } = await prepareLaunch(
      context,
      record,
      files,
      fresh,
    );
    adapter.chat?.check(place, chatSetup(context, record));
    const { offsets } = files.position;
    // The launch folder has been emptied, and a new file there may pass the old one's size before it is first read.
    for (const path of offsets.keys()) if (!resume || path.startsWith(files.launchFolder)) offsets.delete(path);
    pane.clear();
    const run = new Run(this.stage);
    this.#run = run;
    await run.gate?.update();

    const at = context.clock.now();
    const { listener, ...heard } = this.#listen();
    const process = await backend?.open(record.id, command, pane.size, listener);
    const { hooks, midTurnAt, uncappable = null } = plan;
    const launch: Launch = {
      backend: backend?.name ?? null,
      pid: process?.pid ?? null,
      stamp: process?.stamp,
      startedAt: at,
      reportsState: adapter.capabilities.state,
      variables,
      mcpServers,
      hooks,
      midTurnAt,
      limits,
      uncappable,
      capInterrupts: plan.capInterrupts ?? false,
    };
    const limitations = [
      ...plan.limitations,
      ...context.site.limitations,
      ...context.site.backends.limitationsOf(backend),
    ];
    dispatch({ type: 'launched', launch, resumed: resume !== null, limitations, cliChoices, at });
    if (resume) dispatch({ type: 'conversation', ...resume, at });
    if (plan.conversation) dispatch({ type: 'conversation', id: plan.conversation, transcript: null, at });
    if (process) {
      this.#adopt(process, heard, resume !== null);
      run.observe(place, process.pid, launch);
    } else {
      await run.openChat(record, place, launch);
    }
    // The next engine knows this process only by what is stored.
    await files.save().catch(() => files.saveSoon());
  }

  #listen(): Heard & { listener: TerminalListener } {
    let exit: TerminalListener['exit'];
    const exited = new Promise<number | null>((resolve) => {
      exit = resolve;
    });
    const { pane, context } = this.stage;
    return {
      exited,
      link: context.site.link,
      listener: { data: (text) => pane.output(text), redraw: (text) => pane.redraw(text), exit: (code) => exit(code) },
    };
  }

  #adopt(process: TerminalProcess, { exited, link }: Heard, resumed: boolean): void {
    const { context, adapter, files, pane, dispatch } = this.stage;
    const finish = async (code: number | null): Promise<void> => {
      pane.detach();
      const screen = screenText(await pane.read());
      this.#run?.tell((observer) => observer.ended?.(screen, context.site.clock.there(context.clock.now())));
      await this.#stopWatching();
      await this.#removeSecrets();
      this.#running = null;
      if (running.ending) return;
      if (code === null) return this.#lost();
      const reason = exitReason(adapter.title, files.facts, resumed, code, screen);
      dispatch({ type: 'exited', reason, at: context.clock.now() });
    };
    const cutOff = async (): Promise<void> => {
      process.leave?.();
      pane.detach();
      await this.#stopWatching();
      this.#running = null;
    };
    const running: Running = { process, link, ending: false, ended: unlessAborted(link, exited).then(finish, cutOff) };
    this.#running = running;
    pane.attach(process);
  }

  /** One that is out of reach goes with the rest of the folder, at the next launch. */
  async #removeSecrets(): Promise<void> {
    const { context, adapter, files } = this.stage;
    const remove = async (name: string): Promise<void> => context.machine.remove(join(files.launchFolder, name));
    await Promise.allSettled(adapter.secretFiles?.map(remove) ?? []);
  }

  async #stopWatching(): Promise<void> {
    const run = this.#run;
    await run?.close().catch(unlessDisconnected());
    if (this.#run === run) this.#run = null;
  }
}

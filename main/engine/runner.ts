import type { AgentEvent } from '../../app/agent/events';
import type { Launch } from '../../app/agent/facts';
import type { AgentRecord } from '../../app/agent/view';
import { SECOND } from '../../app/quantities';
import { messageOf } from '../../app/refusal';
import { terminalColours } from '../../app/terminal-colours';
import type { Adapter, Place } from '../agents/adapter';
import { adapterFor } from '../agents/registry';
import type { TerminalProcess } from '../machines/machine';
import { Pane } from '../terminal/pane';
import { screenText } from '../terminal/screen';
import { Gate } from './budget/gate';
import type { Context } from './context';
import { exitReason } from './exit-reason';
import { type Observed, observe } from './observe';
import { placeOf, prepareLaunch } from './prepare-launch';
import type { AgentFiles } from './storage/agent-files';

/** A CLI that has shown something for this long, and no input box, is asking a question. */
const STALLED_AFTER = 5 * SECOND;
/** How often a changing screen is read for its input box. */
const READ_EVERY = 50;

interface Running extends Observed {
  readonly process: TerminalProcess;
  /** Resolves once it has exited and its sources have been read to their ends. */
  readonly ended: Promise<void>;
  /** Set when we end it, and so have no exit to explain. */
  ending: boolean;
}

/** Runs an agent's CLI in its pane, one launch after another, and turns what happens into events. */
export class Runner {
  readonly pane: Pane;
  readonly adapter: Adapter;
  readonly #context: Context;
  readonly #files: AgentFiles;
  readonly #dispatch: (event: AgentEvent) => void;
  #running: Running | null = null;
  #gate: Gate | null = null;
  #reading: NodeJS.Timeout | undefined;
  #cancelStall: (() => void) | undefined;

  constructor(context: Context, record: AgentRecord, files: AgentFiles, dispatch: (event: AgentEvent) => void) {
    this.#context = context;
    this.#files = files;
    this.#dispatch = dispatch;
    this.adapter = adapterFor(record.kind);
    this.pane = new Pane(record.id, files.size, {
      programStatus: (text) => this.#running?.observer.programStatus?.(text, context.clock.now()),
      title: (text) => this.#running?.observer.title?.(text, context.clock.now()),
      parsed: () => this.readScreenSoon(),
      colours: () => terminalColours[context.theme()],
    });
  }

  /** Throws, with the agent marked as exited, if it cannot start. */
  async start(record: AgentRecord, fresh: boolean): Promise<void> {
    const { clock } = this.#context;
    this.#dispatch({ type: 'launching', at: clock.now() });
    try {
      await this.#launch(record, fresh);
    } catch (error) {
      this.#closeGate();
      this.#dispatch({ type: 'exited', reason: messageOf(error), at: clock.now() });
      throw error;
    }
  }

  /** Ends the process tree and reads what it left. The caller says what that means for the agent. */
  async end(): Promise<void> {
    const running = this.#running;
    if (!running) return;
    running.ending = true;
    await running.process.kill();
    await running.ended;
  }

  /** Reads what a launch wrote after an earlier engine last saved. */
  async recover(record: AgentRecord, launch: Launch): Promise<void> {
    const place = await placeOf(this.#context, record.cwd, this.#context.secrets.get(record.id));
    await this.#observe(place, launch).sources.close();
  }

  /** Brings the facts level with the files and the screen. False if the screen is still moving. */
  async catchUp(): Promise<boolean> {
    await this.#running?.sources.catchUp();
    await this.#readScreen();
    return this.pane.level;
  }

  /** Resolves once its hooks know of a change in its caps. */
  async capsChanged(): Promise<void> {
    await this.#gate?.update();
  }

  readScreenSoon(): void {
    if (this.#reading || !this.adapter.typing || this.#files.facts.activity.value === 'working') return;
    this.#reading = setTimeout(() => {
      this.#reading = undefined;
      void this.#readScreen();
    }, READ_EVERY);
  }

  async #readScreen(): Promise<void> {
    const running = this.#running;
    if (!running || !this.adapter.typing) return;
    const screen = await this.pane.read();
    if (running !== this.#running) return;
    const { clock } = this.#context;
    this.#dispatch({ type: 'box', box: this.adapter.typing.readInputBox(screen), at: clock.now() });
    if (this.#files.facts.process.phase === 'starting' && screenText(screen) !== '') {
      this.#cancelStall ??= clock.at(clock.now() + STALLED_AFTER, () =>
        this.#dispatch({ type: 'stalled', at: clock.now() }),
      );
    }
  }

  async #launch(record: AgentRecord, fresh: boolean): Promise<void> {
    const { clock, machine } = this.#context;
    const { place, command, plan, limits, cliChoices, resume } = await prepareLaunch(
      this.#context,
      record,
      this.#files,
      fresh,
    );
    if (!resume) this.#files.position.offsets.clear();
    this.pane.clear();
    await this.#openGate();

    const startedAt = clock.now();
    let exit: (code: number) => void;
    const exited = new Promise<number>((resolve) => {
      exit = resolve;
    });
    const listener = { data: (text: string) => this.pane.output(text), exit: (code: number) => exit(code) };
    const process = await machine.openTerminal(command, this.pane.size, listener);
    this.pane.attach(process);

    const { hooks, midTurnAt, limitations, uncappable = null } = plan;
    const launch = {
      pid: process.pid,
      startedAt,
      hooks,
      midTurnAt,
      limits,
      uncappable,
      reportsState: this.adapter.capabilities.state,
    };
    this.#dispatch({ type: 'launched', launch, resumed: resume !== null, limitations, cliChoices, at: startedAt });
    if (resume) this.#dispatch({ type: 'conversation', ...resume, at: startedAt });
    const running: Running = {
      ...this.#observe(place, launch),
      process,
      ending: false,
      ended: exited.then((code) => this.#finish(running, code, resume !== null)),
    };
    this.#running = running;
  }

  async #finish(running: Running, code: number, resumed: boolean): Promise<void> {
    this.pane.detach();
    this.#closeGate();
    this.#cancelStall?.();
    this.#cancelStall = undefined;
    const screen = screenText(await this.pane.read());
    await running.sources.close();
    this.#running = null;
    if (running.ending) return;
    const reason = exitReason(this.adapter.title, this.#files.facts, resumed, code, screen);
    this.#dispatch({ type: 'exited', reason, at: this.#context.clock.now() });
  }

  async #openGate(): Promise<void> {
    const { brakes } = this.adapter;
    if (!brakes) return;
    const { machine, clock, report } = this.#context;
    this.#gate = new Gate(machine, this.#files.gateFolder, brakes, {
      facts: () => this.#files.facts,
      catchUp: async () => this.#running?.sources.catchUp(),
      dispatch: this.#dispatch,
      now: () => clock.now(),
      failed: (error) => report(`A budget could not be checked: ${messageOf(error)}`),
    });
    await this.#gate.update();
  }

  #closeGate(): void {
    this.#gate?.close();
    this.#gate = null;
  }

  #observe(place: Place, launch: Launch): Observed {
    return observe(this.adapter, place, launch, this.#files, {
      emit: this.#dispatch,
      reply: (data) => this.pane.write(data),
      now: () => this.#context.clock.now(),
    });
  }
}

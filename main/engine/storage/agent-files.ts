import { z } from 'zod';
import { type Facts, initialFacts, isHistory } from '../../../app/agent/facts';
import { messageOf } from '../../../app/refusal';
import type { Observation } from '../../agents/adapter';
import type { Machine, TerminalSize } from '../../machines/machine';
import { basename, join } from '../../machines/paths';
import { coalesced } from '../../one-at-a-time';
import { DEFAULT_SIZE } from '../../terminal/pane';
import type { Site } from '../machines/site';
import { Ledger } from './ledger';
import { Log, readLog } from './log';
import { FORMAT_VERSION, type Report, readStored } from './stored-file';

/** Anything unsaved at a crash is read again from the spool and the transcript. */
const SAVE_AFTER = 500;

const schema = z.object({
  // Only the engine writes these, and whole, so their outline tells a damaged file from a sound one.
  facts: z.looseObject({ process: z.looseObject({ phase: z.string() }), queue: z.array(z.unknown()) }),
  size: z.object({ cols: z.int(), rows: z.int() }),
  offsets: z.record(z.string(), z.int()),
  spooled: z.array(z.string()),
});

const readingSchema = z.object({ at: z.number(), tokens: z.number() });
export type ContextReading = z.infer<typeof readingSchema>;

/** How far an agent's sources have been read. It is stored in one file with the facts that came of them. */
export interface ReadPosition {
  /** By followed file. */
  readonly offsets: Map<string, number>;
  /** Spool files that have been read and not yet removed. */
  readonly spooled: Set<string>;
}

export function ledgerPath(agentFolder: string): string {
  return join(agentFolder, 'requests.jsonl');
}

/** One agent's folder: `state.json`, its two logs, and the running launch's files. */
export class AgentFiles {
  readonly ledger: Ledger;
  readonly position: ReadPosition;
  /** Resolves once the facts as they are now are on disk. */
  readonly save: () => Promise<void>;
  facts: Facts;
  size: TerminalSize;
  readonly #folder: string;
  readonly #machine: Machine;
  readonly #site: () => Pick<Site, 'machine' | 'folder'>;
  readonly #readings: Log<ContextReading>;
  readonly #report: Report;
  #timer: NodeJS.Timeout | undefined;
  #changed = false;

  /** `machine` is this computer. The launch's files are at `site`. */
  constructor(machine: Machine, folder: string, report: Report, site: () => Pick<Site, 'machine' | 'folder'>) {
    const path = join(folder, 'state.json');
    const stored = readStored(path, schema, report);
    this.facts = { ...initialFacts, ...(stored?.facts as Partial<Facts> | undefined) };
    this.size = stored?.size ?? DEFAULT_SIZE;
    this.position = { offsets: new Map(Object.entries(stored?.offsets ?? {})), spooled: new Set(stored?.spooled) };
    this.ledger = new Ledger(ledgerPath(folder));
    this.#site = site;
    this.#folder = folder;
    this.#machine = machine;
    this.#readings = new Log(join(folder, 'context.jsonl'));
    this.#report = report;

    this.save = coalesced(async () => {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.ledger.flush();
      this.#readings.flush();
      const { facts, size, position } = this;
      const spooled = [...position.spooled];
      const offsets = Object.fromEntries(position.offsets);
      await machine.write(path, JSON.stringify({ version: FORMAT_VERSION, facts, size, offsets, spooled }));
      await Promise.all(spooled.map((name) => this.#prune(name)));
    });
  }

  get launchFolder(): string {
    return join(this.#site().folder, 'agents', basename(this.#folder), 'launch');
  }

  get spoolFolder(): string {
    return join(this.launchFolder, 'spool');
  }

  /** The hook scripts find it beside the spool. */
  get gateFolder(): string {
    return join(this.launchFolder, 'gate');
  }

  /** Logs the context size, if a request of this agent's has just measured it. */
  noteContext(before: Facts['context']): void {
    const { context } = this.facts;
    if (!context || context.tokens === null || context.estimated || context.at === before?.at) return;
    if (!isHistory(this.facts, context.at)) this.#readings.add({ at: context.at, tokens: context.tokens });
  }

  async contextHistory(): Promise<ContextReading[]> {
    this.#readings.flush();
    const byTime = new Map<number, ContextReading>();
    await readLog(this.#machine, this.#readings.path, readingSchema, (reading) => byTime.set(reading.at, reading));
    return [...byTime.values()].sort((a, b) => a.at - b.at);
  }

  record(conversation: string): ReturnType<Observation['record']> {
    const log = new Log(join(this.#folder, 'records', `${encodeURIComponent(conversation)}.jsonl`));
    return {
      path: log.path,
      append(entry) {
        log.add(entry);
        log.flush();
      },
    };
  }

  /** Goes on trying, since the disk may have room again before anything else changes. */
  saveSoon(): void {
    const failed = (error: unknown): void => {
      this.#report(`An agent's state could not be saved: ${messageOf(error)}`);
      this.saveSoon();
      this.#timer?.unref();
    };
    this.#changed = true;
    this.#timer ??= setTimeout(() => this.save().catch(failed), SAVE_AFTER);
  }

  /** The archive may hold thousands of agents that this engine never touched, and quitting must not wait for each. */
  async close(): Promise<void> {
    if (this.#changed) await this.save();
  }

  /** On another machine it takes a round trip or fails, and a save waits for neither: the name stays known until then. */
  async #prune(name: string): Promise<void> {
    const { machine } = this.#site();
    const pruned = machine.remove(join(this.spoolFolder, name)).then(() => this.position.spooled.delete(name));
    if (machine === this.#machine) await pruned;
    else void Promise.allSettled([pruned]);
  }
}

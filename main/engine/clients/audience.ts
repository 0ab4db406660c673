import type { Params } from '../../../app/protocol/calls';
import type { Push } from '../../../app/protocol/messages';
import type { AgentView, Notice, WorkspacePatch } from '../../../app/protocol/views';
import type { Caller, Host } from '../host';

/** Changes to agents within this many milliseconds of the last patch share the next. */
const PATCH_EVERY = 16;

export interface Watcher {
  readonly caller: Caller;
  send(push: Push): void;
  /** Null for a client that is not a window. */
  window: Params<'window.report'> | null;
}

/** The clients that watch the workspace, and how news reaches them. */
export class Audience {
  theme: 'dark' | 'light' = 'dark';
  awake = false;
  readonly #host: Host;
  readonly #watchers = new Set<Watcher>();
  readonly #agentListeners = new Set<(view: AgentView) => void>();
  #changed: Record<string, AgentView> | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  add(watcher: Watcher): void {
    this.flush();
    this.#watchers.add(watcher);
  }

  remove(watcher: Watcher): void {
    this.#watchers.delete(watcher);
  }

  onAgent(listener: (view: AgentView) => void): () => void {
    this.#agentListeners.add(listener);
    return () => this.#agentListeners.delete(listener);
  }

  agentChanged(view: AgentView): void {
    for (const listener of this.#agentListeners) listener(view);
    this.#changed = { ...this.#changed, [view.id]: view };
    if (!this.#timer) this.flush();
  }

  patch(patch: WorkspacePatch): void {
    this.push({ type: 'patch', patch });
  }

  push(push: Push): void {
    for (const watcher of this.#watchers) watcher.send(push);
  }

  /** Sends the changes that are waiting. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const agents = this.#changed;
    if (!agents) return;
    this.#changed = null;
    this.#timer = setTimeout(() => this.flush(), PATCH_EVERY);
    this.patch({ agents });
  }

  isLookingAt(agent: string): boolean {
    return [...this.#watchers].some(({ window }) => window?.inFront && window.focusedAgent === agent);
  }

  /** In a window that is in front, or otherwise through the system and each browser. */
  notify(notice: Notice): void {
    const windows = [...this.#watchers].filter(({ window }) => window);
    const inFront = windows.filter(({ window }) => window?.inFront);
    const { desktop } = this.#host;
    const behind = windows.filter(({ caller }) => !desktop || caller === 'browser');
    if (inFront.length === 0) desktop?.notify(notice);
    for (const watcher of inFront.length > 0 ? inFront : behind) watcher.send({ type: 'notice', notice });
  }
}

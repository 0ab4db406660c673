import { type ChatProgress, NO_PROGRESS, RETRY } from '../../../app/protocol/chat';
import type { Chat, ChatHost } from '../chat';
import { compact } from './compaction';
import { openJournal } from './journal';
import { runTurn } from './turn';
import { CLOSED, type Work } from './work';

/** One launch of a chat. The rules give it one thing to do at a time. */
export async function openChat(host: ChatHost): Promise<Chat> {
  const journal = await openJournal(host);
  const refusing = new Set<string>();
  let progress = NO_PROGRESS;
  let running: { readonly stop: AbortController; readonly ended: Promise<void> } | null = null;

  function server(): string {
    const { address, model } = host.setup();
    return `${address} ${model}`;
  }

  function serverCompacts(): boolean {
    return host.threshold !== null && host.setup().compaction === 'server' && !refusing.has(server());
  }

  function settingsChanged(): void {
    // The API does not say how large a model's window is.
    journal.tell({ type: 'model', name: host.setup().model, window: null, ceiling: null });
    journal.tell({ type: 'compacts-itself', value: serverCompacts() });
  }

  function forgoServerCompaction(): void {
    refusing.add(server());
    settingsChanged();
  }

  function show(change: Partial<ChatProgress>): void {
    progress = { ...progress, ...change };
  }

  function begin(job: (work: Work) => Promise<void>): void {
    const stop = new AbortController();
    progress = NO_PROGRESS;
    journal.tell({ type: 'activity', activity: 'working' });
    const ended = job({ host, journal, signal: stop.signal, serverCompacts, forgoServerCompaction, show }).finally(
      () => {
        running = null;
        if (stop.signal.reason !== CLOSED) journal.tell({ type: 'activity', activity: 'idle' });
      },
    );
    running = { stop, ended };
  }

  async function end(reason?: unknown): Promise<void> {
    running?.stop.abort(reason);
    await running?.ended;
  }

  const compactNow = async (): Promise<void> => begin((work) => compact(work, 'command'));

  async function message(text: string): Promise<void> {
    const command = text.toLowerCase();
    if (command === '/compact') return compactNow();
    if (command === RETRY && journal.history.turn === 'finished') {
      return journal.add({ type: 'notice', text: 'There is nothing to retry.' });
    }
    journal.add(command === RETRY ? { type: 'retry' } : { type: 'prompt', text });
    begin(runTurn);
  }

  settingsChanged();
  journal.tell({ type: 'activity', activity: 'idle' });
  return {
    routes: { message, compact: compactNow, interrupt: () => end() },
    progress: () => ({ ...progress, busy: running !== null, unfinished: journal.history.turn === 'unfinished' }),
    settingsChanged,
    close: () => end(CLOSED),
  };
}

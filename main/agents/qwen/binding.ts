import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import { inTurn } from '../../one-at-a-time';
import type { Observation } from '../adapter';
import { CONVERSATION_ID } from '../shared/records/paths';
import type { Hook } from './hooks';
import { qwenPath, transcriptPath } from './locations';
import { readRecord } from './records';
import { ownShare, runtimeFolder, type Settings } from './settings';
import { SIGNAL_MARKERS, signalsOf } from './transcript';

const sessionFile = z.object({ sessionId: z.string().regex(CONVERSATION_ID), cwd: z.string(), startedAt: z.number() });

/** Follows the conversation that the pane shows. Each running Qwen names its own in a file called after its pid. */
export class Binding {
  readonly #observation: Observation;
  readonly #settings: Settings;
  readonly #inTurn = inTurn();
  #shown: { id: string; transcript: string; since: number; stop(): Promise<void> } | null = null;
  #sessionPath: string | undefined;

  constructor(observation: Observation, settings: Settings) {
    this.#observation = observation;
    this.#settings = settings;
    const { conversation, startedAt } = observation;
    if (conversation?.transcript) this.#follow(conversation.id, conversation.transcript, startedAt);
  }

  /** A Qwen that the agent starts runs our hooks too, but it is never the first, and never clears its conversation. */
  async owns({ hook_event_name, source, session_id, transcript_path }: Hook, at: number): Promise<boolean> {
    if (hook_event_name === 'SessionStart' && transcript_path && (!this.#shown || source === 'clear')) {
      await this.#show(session_id, transcript_path, at);
    }
    return session_id === this.#shown?.id;
  }

  async look(): Promise<void> {
    const { machine, startedAt } = this.#observation;
    const path = this.#sessionPath ?? (await this.#findSessionFile());
    if (!path) return;
    // In this order, an old conversation is never given the time of the rewrite that replaced it.
    const info = await machine.stat(path);
    const session = sessionFile.safeParse(parseJson((await machine.readText(path)) ?? '')).data;
    // A killed Qwen leaves its file behind, and its pid may come round again.
    if (!session || !info || session.startedAt < startedAt) return;
    this.#sessionPath = path;
    const transcript = transcriptPath(this.#observation, runtimeFolder(this.#settings), session.cwd, session.sessionId);
    await this.#show(session.sessionId, transcript, info.modifiedAt);
  }

  #show(id: string, transcript: string, at: number): Promise<void> {
    return this.#inTurn(async () => {
      const shown = this.#shown;
      if (shown && (shown.transcript === transcript || at <= shown.since)) return;
      await shown?.stop();
      this.#follow(id, transcript, shown ? at : this.#observation.startedAt);
    });
  }

  /** Parents come first, so this is never a Qwen that the agent itself started. */
  async #findSessionFile(): Promise<string | undefined> {
    const { machine, pid } = this.#observation;
    const names = await machine.list(qwenPath(this.#observation, 'sessions'));
    if (names.length === 0) return undefined;
    const own = (await machine.processTree(pid)).map((each) => `${each}.json`).find((name) => names.includes(name));
    return own && qwenPath(this.#observation, 'sessions', own);
  }

  #follow(id: string, transcript: string, since: number): void {
    const { emit, follow } = this.#observation;
    const share = ownShare(this.#settings);
    emit({ type: 'conversation', id, transcript, at: since });
    const stop = follow(transcript, SIGNAL_MARKERS, (record) => {
      const line = readRecord(record);
      for (const signal of line ? signalsOf(line, share) : []) emit(signal);
    });
    this.#shown = { id, transcript, since, stop };
  }
}

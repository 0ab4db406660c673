import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import { coalesced } from '../../one-at-a-time';
import type { Observation } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { geminiPath, locate, projectFolder } from './locations';
import { isReady, readyPath } from './notes';
import { conversationOf, type LogEntry, parsePromptLog } from './prompt-log';
import { followTranscript, type Turns } from './transcript';

const CLEARS = /^\/(clear|new)(\s|$)/;
const SWITCHES = /^\/(clear|new|resume|chat)(\s|$)/;

/** In the launch's folder, for the next engine. */
export const BINDING_FILE = 'binding.json';
const bindingFile = z.object({
  version: z.literal(1),
  /** That with which the launch began. */
  id: z.string(),
  /** The time of the last log entry that has been dealt with. */
  readUntil: z.number(),
  /** When the pane was last known to show this conversation, and whether a command has left it since. */
  knownAt: z.number(),
  left: z.boolean(),
});
export type BindingFile = z.infer<typeof bindingFile>;

/**
 * Follows the conversation that the pane shows. It begins with the id that the launch was given. Gemini names no later
 * one, but logs each command and prompt under that first id, so the next is the one that records the next prompt.
 */
export function followConversations(observation: Observation, turns: Turns): void {
  const { machine, emit, watch, startedAt } = observation;
  const { join } = pathsOf(observation);
  const bindingPath = join(observation.folder, BINDING_FILE);
  let shown = observation.conversation;
  let stop: (() => Promise<void>) | undefined;
  let project: string | null = null;
  let log: readonly LogEntry[] = [];
  let logStamp = '';

  async function show(id: string, transcript: string | null, at: number): Promise<void> {
    if (stop && id === shown?.id) return;
    await stop?.();
    shown = { id, transcript };
    emit({ type: 'conversation', id, transcript, at });
    stop = transcript ? followTranscript(observation, id, transcript, turns) : undefined;
  }

  async function readLog(path: string): Promise<void> {
    const stamp = JSON.stringify(await machine.stat(path));
    const entries = stamp === logStamp ? null : parsePromptLog((await machine.readText(path)) ?? '');
    if (!entries) return;
    log = entries.filter(({ timestamp }) => timestamp >= startedAt);
    logStamp = stamp;
  }

  async function writtenSince(time: number): Promise<boolean> {
    const info = shown?.transcript ? await machine.stat(shown.transcript) : null;
    return info !== null && info.modifiedAt >= time;
  }

  /** What this entry changes. Null for a prompt that no conversation is known to have. */
  async function take(entry: LogEntry, { knownAt, left }: BindingFile): Promise<Partial<BindingFile> | null> {
    const { sessionId, message, timestamp: at } = entry;
    if (SWITCHES.test(message)) {
      // An empty conversation has nothing to resume, so any id will do for it.
      if (CLEARS.test(message)) await show(`${sessionId}-${at}`, null, at);
      else emit({ type: 'context', tokens: null, estimated: true, at });
      return { knownAt: at, left: true };
    }
    if (message.startsWith('/')) return {};
    if (!left && (await writtenSince(at))) return { knownAt: at };
    // Two processes that log at once lose an entry, so a `/clear` may have gone unseen.
    const found = await conversationOf(observation, entry, log, left ? 0 : Math.max(knownAt, startedAt));
    if (found) await show(found.id, found.transcript, left ? knownAt : at);
    return found && { knownAt: at, left: false };
  }

  async function takeNewEntries(): Promise<void> {
    let binding = bindingFile.parse(parseJson((await machine.readText(bindingPath)) ?? ''));
    const own = log.filter(({ sessionId, timestamp }) => sessionId === binding.id && timestamp > binding.readUntil);
    for (const entry of own) {
      const change = await take(entry, binding);
      if (!change && entry === own.at(-1)) return;
      binding = { ...binding, ...change, readUntil: entry.timestamp };
      await machine.write(bindingPath, JSON.stringify(binding));
    }
  }

  async function lookInProject(folder: string): Promise<void> {
    const transcript = shown && !stop && (shown.transcript ?? (await locate(observation, shown)));
    if (shown && transcript) await show(shown.id, transcript, startedAt);
    await readLog(join(folder, 'logs.json'));
    await takeNewEntries();
  }

  /** Without the preload script to say so, it has loaded once it has written anything. */
  async function isLoaded(): Promise<boolean> {
    if (shown?.transcript && !(await writtenSince(startedAt))) return false;
    return (await isReady(observation)) ?? (Boolean(shown?.transcript) || log.length > 0);
  }

  const look = coalesced(async () => {
    if (!project) {
      project = await projectFolder(observation);
      if (project) for (const name of ['chats', 'logs.json']) watch(join(project, name), look);
    }
    if (project) await lookInProject(project);
    if (await isLoaded()) turns.loaded();
  });
  watch(geminiPath(observation, 'projects.json'), look);
  watch(readyPath(observation), look);
}

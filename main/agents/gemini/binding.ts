import { z } from 'zod';
import { coalesced } from '../../one-at-a-time';
import type { Observation } from '../adapter';
import { pathsOf } from '../claude/locations';
import { parseJson } from '../json-lines';
import { geminiPath, locate, projectFolder } from './locations';
import { conversationOf, type LogEntry, parsePromptLog } from './prompt-log';
import { followTranscript, type Turns } from './transcript';

const CLEARS = /^\/(clear|new)(\s|$)/;
const SWITCHES = /^\/(clear|new|resume|chat)(\s|$)/;

/** In the launch's folder: the id that it began with, and the time of the last switch that has been followed. */
export const BINDING_FILE = 'binding.json';
const bindingFile = z.object({ id: z.string(), followedUntil: z.number() });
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
  let announcedUntil = 0;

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

  /** Says whether one of the prompts after it showed where the switch led. */
  async function followSwitch({ sessionId, message, timestamp }: LogEntry, prompts: LogEntry[]): Promise<boolean> {
    if (timestamp > announcedUntil) {
      announcedUntil = timestamp;
      // An empty conversation has nothing to resume, so any id will do for it.
      if (CLEARS.test(message)) await show(`${sessionId}-${timestamp}`, null, timestamp);
      else emit({ type: 'context', tokens: null, estimated: true, at: timestamp });
    }
    for (const prompt of prompts) {
      const found = await conversationOf(observation, prompt, log);
      if (!found) continue;
      await show(found.id, found.transcript, timestamp);
      return true;
    }
    return false;
  }

  async function followSwitches(): Promise<void> {
    const binding = bindingFile.safeParse(parseJson((await machine.readText(bindingPath)) ?? '')).data;
    const own = log.filter(
      ({ sessionId, timestamp }) => sessionId === binding?.id && timestamp > binding.followedUntil,
    );
    const switches = own.filter(({ message }) => SWITCHES.test(message));
    for (const [index, entry] of switches.entries()) {
      const next = switches[index + 1];
      const after = own.slice(own.indexOf(entry) + 1, next && own.indexOf(next));
      const followed = await followSwitch(
        entry,
        after.filter(({ message }) => !message.startsWith('/')),
      );
      if (!followed && !next) return;
      await machine.write(
        bindingPath,
        JSON.stringify({ id: entry.sessionId, followedUntil: entry.timestamp } satisfies BindingFile),
      );
    }
  }

  const look = coalesced(async () => {
    if (!project) {
      project = await projectFolder(observation);
      if (!project) return turns.loaded();
      watch(join(project, 'chats'), look);
      watch(join(project, 'logs.json'), look);
    }
    const transcript = shown && !stop && (shown.transcript ?? (await locate(observation, shown)));
    if (shown && transcript) await show(shown.id, transcript, startedAt);
    const written = shown?.transcript ? await machine.stat(shown.transcript) : null;
    if (!written || written.modifiedAt >= startedAt) turns.loaded();
    await readLog(join(project, 'logs.json'));
    await followSwitches();
  });
  watch(geminiPath(observation, 'projects.json'), look);
}

import { inTurn } from '../../one-at-a-time';
import type { Observation, Observer, Spooled } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { parseProgramStatus } from '../shared/screen/program-status';
import { OWN_DIALOG, trackActivity } from './activity';
import { trackBackground } from './background';
import { trackCompactions } from './compactions';
import { findTranscript } from './conversations';
import { takeHook } from './hooks';
import { trackLimits } from './limits';
import { configPath, projectFolder, TRANSCRIPT_SUFFIX } from './locations';
import { hookSchema, statusSchema } from './payloads';
import { type Session, sessionReader } from './session-file';
import { type FollowedTranscript, followTranscript } from './transcript';

/** The CLI asks with this whether the terminal wants status reports, and takes the same for a yes. */
const STATUS_QUERY = '?';

const NO_SESSION_FILE =
  'This Claude Code writes no session file, so its state comes from weaker signals and can lag after a dialog.';

/** Joins one launch's sources, and keeps them on the conversation that its pane shows. */
export function observe(observation: Observation): Observer {
  const { emit, machine } = observation;
  const readSession = sessionReader(observation);
  const background = trackBackground(observation);
  const compactions = trackCompactions(emit);
  const activity = trackActivity(emit, (value, at) => {
    if (value === 'idle') compactions.movedOn(at);
    if (value === 'working') followed?.meter.workBegan();
  });
  const limits = trackLimits(observation);
  const trackers = { activity, background, compactions, limits };
  let followed: FollowedTranscript | undefined;
  let session: Session | undefined;
  let promptedAt: number | undefined;
  /** The latest moment at which the pane is known to have shown the followed conversation. */
  let shownAt = observation.startedAt;
  /** Until the spool's backlog is read, its hooks say which conversations the pane went through with no engine. */
  let replaying = observation.conversation !== null;
  /** Of the status line's backlog, only the newest run says anything about the present. */
  let lastStatus: Spooled | undefined;
  // The session file and the spool both move to a new conversation, and must not do so at once.
  const run = inTurn();

  async function show(id: string, path: string): Promise<void> {
    await followed?.stop();
    // Dated at the earliest that it can have happened, so that no request in it is taken for history.
    emit({ type: 'conversation', id, transcript: path, at: shownAt });
    followed = await followTranscript(observation, trackers, id, path);
  }

  async function transcriptOf(id: string, cwd: string): Promise<string> {
    const expected = pathsOf(observation).join(projectFolder(observation, cwd), id + TRANSCRIPT_SUFFIX);
    const known = observation.conversation?.id === id ? observation.conversation.transcript : null;
    return (await findTranscript(observation, { id, transcript: known ?? expected })) ?? expected;
  }

  async function lookAtSession(): Promise<void> {
    const last = replaying && !followed && observation.conversation;
    if (last) await show(last.id, await transcriptOf(last.id, observation.cwd));
    const next = await readSession();
    if (!next) return;
    if (!replaying && next.sessionId !== followed?.id) {
      await show(next.sessionId, await transcriptOf(next.sessionId, next.cwd));
    }
    const { status, statusUpdatedAt, updatedAt = next.startedAt } = next;
    const changed = status !== session?.status || statusUpdatedAt !== session?.statusUpdatedAt;
    session = next;
    if (!replaying) shownAt = Math.max(shownAt, updatedAt);
    if (!changed) return;
    const at = statusUpdatedAt ?? updatedAt;
    activity.session(next, at);
    if (status === 'idle' || status === 'shell') background.quiet(status === 'shell', at);
    if (next.waitingFor === OWN_DIALOG) followed?.meter.dialogOpened();
  }

  /** Whether a payload is about the pane's conversation. Only a CLI with no session file is followed by its payloads. */
  async function isShown(id: string, path: string | undefined, announcesSwitch: boolean): Promise<boolean> {
    if (id !== followed?.id) await lookAtSession();
    if (id === followed?.id) {
      // The transcript moves when the CLI enters a worktree.
      if (path && path !== followed.path && (await machine.stat(path))) await show(id, path);
      return true;
    }
    if ((session && !replaying) || !path || (followed && !announcesSwitch)) return false;
    await show(id, path);
    return true;
  }

  async function takeSpooled(file: Spooled): Promise<void> {
    const { channel, payload, at } = file;
    if (replaying && channel === 'status') {
      lastStatus = file;
      return;
    }
    if (channel === 'status') {
      const status = statusSchema.safeParse(payload).data;
      if (!status || !(await isShown(status.session_id, status.transcript_path, false))) return;
      if (!session?.status) await lookAtSession();
      followed?.meter.status(status, at);
      limits.status(status, at);
      activity.ready(at);
      return;
    }
    const hook = hookSchema.safeParse(payload).data;
    if (!hook) return;
    const announcesSwitch = hook.hook_event_name === 'SessionStart' && hook.source !== 'startup';
    if (replaying) shownAt = Math.max(shownAt, at);
    if (!(await isShown(hook.session_id, hook.transcript_path, announcesSwitch))) return;
    if (hook.hook_event_name === 'UserPromptSubmit') promptedAt = at;
    takeHook({ ...trackers, emit, promptedAt, transcribed: followed?.exists() ?? false }, hook, at);
    if (hook.hook_event_name !== 'Stop' || session?.status || replaying) return;
    shownAt = Math.max(shownAt, at);
    emit({ type: 'limitation', reason: NO_SESSION_FILE, at });
  }

  observation.watch(configPath(observation, 'sessions'), () => run(lookAtSession));
  return {
    spooled: (file) => run(() => takeSpooled(file)),
    caughtUp: () =>
      run(async () => {
        if (!replaying) return;
        await lookAtSession();
        replaying = false;
        await lookAtSession();
        const { compactingSince } = observation.known;
        if (compactingSince !== null) compactions.inherited(compactingSince);
        if (lastStatus) await takeSpooled(lastStatus);
      }),
    programStatus(text, at) {
      if (text === STATUS_QUERY) observation.reply(`\x1b]7501;${STATUS_QUERY}\x1b\\`);
      const report = parseProgramStatus(text);
      if (report) activity.report(report, at);
    },
  };
}

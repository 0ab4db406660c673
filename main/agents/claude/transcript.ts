import type { Observation } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import type { Activity } from './activity';
import { askOfLine } from './asks';
import type { Background } from './background';
import type { Compactions } from './compactions';
import type { Limits } from './limits';
import { TRANSCRIPT_SUFFIX } from './locations';
import { type Meter, trackMeter } from './meter';
import { followSideSpend } from './side-spend';
import { readTail } from './transcript-ends';
import { type Line, MARKERS, parseLine } from './transcript-lines';

export interface FollowedTranscript {
  readonly id: string;
  readonly path: string;
  readonly meter: Meter;
  /** Whether any of it has been written. */
  exists(): boolean;
  /** Reads what is left first. */
  stop(): Promise<void>;
}

export interface Trackers {
  readonly activity: Activity;
  readonly background: Background;
  readonly compactions: Compactions;
  readonly limits: Limits;
}

/** Turns one conversation's files into signals. Those about its history are harmless: the rules know them by date. */
export async function followTranscript(
  observation: Observation,
  { activity, background, compactions, limits }: Trackers,
  id: string,
  path: string,
): Promise<FollowedTranscript> {
  const { emit } = observation;
  let transcribed = false;
  let readingTail = true;
  const meter = trackMeter(
    (signal) => {
      // The user may have chosen another model since the last reply, which only the status line knows.
      if (!(readingTail && observation.hooks && signal.type === 'model')) emit(signal);
    },
    () => transcribed,
  );
  /** The open turn's last reply, which takes a line for each block. */
  let reply: { id: string; text: string } | null = null;

  function take(line: Line): void {
    const { at } = line;
    switch (line.kind) {
      case 'prompt':
        reply = null;
        emit({ type: 'prompt', text: line.text, at });
        break;
      case 'reply': {
        const earlier = reply?.id === line.request.id ? reply.text : '';
        reply = { id: line.request.id, text: [earlier, line.text].filter(Boolean).join('\n') };
        compactions.movedOn(at);
        break;
      }
      case 'turn-over':
        // With hooks, Stop has said so already.
        if (reply && !observation.hooks) {
          emit({ type: 'turn-ended', outcome: { kind: 'finished', reply: reply.text || null }, at });
        }
        reply = null;
        break;
      case 'turn-cut':
        reply = null;
        emit({ type: 'turn-ended', outcome: line.outcome, at });
        break;
      case 'task-started':
        background.started(line.id, line.task, at);
        break;
      case 'task-ended':
        background.ended(line.id, at);
        break;
      case 'compacted':
        compactions.succeeded(at);
        emit({ type: 'compacted', before: line.before, after: line.after, cause: line.cause, at });
        break;
      case 'compaction-failed':
        compactions.failed(line.reason, at);
        break;
    }
  }

  /** The reply that last called a tool. */
  let caller: string | undefined;
  /** With no hook to say what a dialog asks, and no status reports under tmux, the call before it does. */
  function noteCall(record: unknown, id: string, at: number): void {
    const ask = askOfLine(record);
    if (!ask) return;
    activity.mayAsk(id === caller ? 'Wants to use one of several tools' : ask, at);
    caller = id;
  }

  // The end comes first, so that the meter is right at once however long the history is.
  for (const line of (await readTail(observation.machine, path)).lines) {
    transcribed = true;
    meter.line(line);
  }
  readingTail = false;
  const stopMain = observation.follow(path, [...MARKERS.sizes, ...MARKERS.turns], (record) => {
    transcribed = true;
    const line = parseLine(record);
    if (line?.kind === 'reply') emit({ type: 'request', request: line.request, at: line.at });
    if (!line || line.sidechain) return;
    take(line);
    if (line.kind === 'reply' && !observation.hooks) noteCall(record, line.request.id, line.at);
    limits.line(line);
    meter.line(line);
  });
  const { join, dirname, basename } = pathsOf(observation);
  const stopSide = followSideSpend(observation, join(dirname(path), basename(path, TRANSCRIPT_SUFFIX), 'subagents'));

  return {
    id,
    path,
    meter,
    exists: () => transcribed,
    async stop() {
      await Promise.all([stopMain(), stopSide()]);
    },
  };
}

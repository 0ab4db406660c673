import type { Signal } from '../../../app/agent/signals';
import { messageOf } from '../../../app/refusal';
import type { ChatHost } from '../chat';
import { findTranscript, readRecords, transcriptPath } from './conversations';
import { emptyHistory, extend, type History } from './history';
import type { ChatRecord, Happening } from './records';
import { signalsOf } from './signals';

type Undated<Each = Signal> = Each extends Signal ? Omit<Each, 'at'> : never;

/** A conversation's file. The history and the rules learn of things only from its records, so a restart changes nothing. */
export interface Journal {
  readonly history: History;
  /** Throws if the user's own words could not be stored. Anything else is written with the next record. */
  add(happening: Happening): void;
  /** For what matters only while this launch lasts. */
  tell(signal: Undated): void;
  /** Later than any time that it has given. */
  now(): number;
}

export async function openJournal(host: ChatHost): Promise<Journal> {
  const { conversation: id, emit } = host;
  const transcript = transcriptPath(host, id);
  const append = host.appender(transcript);
  let history = emptyHistory;
  let latest = 0;

  /** The rules order signals by time alone. A record leaves room before it for a second signal. */
  function now(): number {
    latest = Math.max(host.now(), latest + 2);
    return latest;
  }

  function take(record: ChatRecord): void {
    history = extend(history, record);
    signalsOf(record).forEach(emit);
  }

  const tell: Journal['tell'] = (signal) => emit({ ...signal, at: now() });
  const add: Journal['add'] = (happening) => {
    const record = { at: now(), ...happening };
    try {
      append(record);
    } catch (error) {
      if (happening.type === 'prompt' || happening.type === 'start') throw error;
      tell({ type: 'limitation', reason: `Its conversation could not be saved: ${messageOf(error)}` });
    }
    take(record);
  };

  if (await findTranscript(host, { id, transcript })) await readRecords(host, transcript, take);
  else add({ type: 'start', cwd: host.cwd });
  if (history.turn === 'open') add({ type: 'ended', outcome: null });
  tell({ type: 'conversation', id, transcript });

  return {
    get history() {
      return history;
    },
    add,
    tell,
    now,
  };
}

import { ownWords } from '../../../app/conversation/own-words';
import { type Call, callOutput, callsIn, type Item, isCompaction, isKnown, textOf, userMessage } from './items';
import type { Happening } from './records';

const NOT_RUN = 'Not run: the turn ended first.';
const LEFT_OUT = 'Left out: the server would not take this result. Ask for less.';

/** What the model is given, and where the last turn stands. It is made from a conversation's records alone. */
export interface History {
  readonly items: readonly Item[];
  /** How many of them the model has seen. */
  readonly seen: number;
  /** The response under which the server keeps those, if it does. */
  readonly chain: string | null;
  /** Calls that have no result yet. */
  readonly calls: readonly Call[];
  /** Messages that the server refused. A retry brings them back, and a new message takes their place. */
  readonly aside: readonly Item[];
  /** In tokens. Null when it has changed since it was measured. */
  readonly size: number | null;
  readonly turn: 'finished' | 'open' | 'unfinished';
}

export const emptyHistory: History = {
  items: [],
  seen: 0,
  chain: null,
  calls: [],
  aside: [],
  size: null,
  turn: 'finished',
};

/** Whatever records are missing, every call has one result, and no result lacks its call. */
export function extend(history: History, record: Happening): History {
  switch (record.type) {
    case 'prompt':
      return { ...add(closeCalls(history), [userMessage(record.text)]), aside: [], turn: 'open' };
    case 'retry':
      return { ...add(closeCalls(history), history.aside), aside: [], turn: 'open' };
    case 'response': {
      const items = afterResponse(closeCalls(history).items, record.output);
      const { stored: chain, size } = record;
      return { ...history, items, seen: items.length, chain, size, calls: callsIn(record.output) };
    }
    case 'result': {
      const calls = history.calls.filter(({ call_id }) => call_id !== record.call);
      if (calls.length === history.calls.length) return history;
      return { ...add(history, [callOutput(record.call, record.text)]), calls };
    }
    case 'compacted': {
      const { output: items, compaction } = record;
      return { ...history, items, seen: items.length, chain: null, calls: [], size: compaction.after };
    }
    case 'notice':
      if (!record.drops) return history;
      return { ...(record.drops === 'unknown-items' ? withoutUnknown(history) : history), chain: null };
    case 'ended': {
      const closed = closeCalls(history);
      const turn = record.outcome?.kind === 'finished' ? 'finished' : 'unfinished';
      return { ...(record.refused ? setAside(closed) : closed), turn };
    }
    default:
      return history;
  }
}

/** What comes before the newest compaction item is dropped, unless it is a call that has yet to be answered. */
export function afterResponse(items: readonly Item[], output: readonly Item[]): Item[] {
  const newest = output.findLastIndex(isCompaction);
  if (newest === -1) return [...items, ...output];
  return output.slice(callsIn(output.slice(0, newest)).length > 0 ? 0 : newest);
}

function add(history: History, items: readonly Item[]): History {
  return items.length === 0 ? history : { ...history, items: [...history.items, ...items], size: null };
}

function closeCalls(history: History): History {
  const outputs = history.calls.map(({ call_id }) => callOutput(call_id, NOT_RUN));
  return { ...add(history, outputs), calls: [] };
}

/** Takes back what the model has not seen. A carried summary stays, since nothing else would bring it back. */
function setAside(history: History): History {
  const items = history.items.slice(0, history.seen);
  const aside: Item[] = [];
  for (const each of history.items.slice(history.seen)) {
    if (typeof each.call_id === 'string') {
      items.push(callOutput(each.call_id, LEFT_OUT));
      continue;
    }
    const text = textOf(each);
    const own = ownWords(text);
    if (own !== text) items.push(userMessage(text.slice(0, text.length - own.length)));
    if (own !== '') aside.push(userMessage(own));
  }
  return { ...history, items, aside };
}

/** The API refuses reasoning without the item that it led to, so that goes too. */
function withoutUnknown(history: History): History {
  const { items, seen } = history;
  const leadsTo = (from: number): Item | undefined =>
    items[from]?.type === 'reasoning' ? leadsTo(from + 1) : items[from];
  const kept = items.filter((each, at) => isKnown(leadsTo(at) ?? each));
  return { ...history, items: kept, seen: seen - (items.length - kept.length), size: null };
}

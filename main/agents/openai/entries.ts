import { oneLine } from '../../../app/conversation/excerpt';
import { type EntryReader, type Fragment, oneFile } from '../../conversation/reader';
import { parseJson } from '../../machines/json-lines';
import { type Call, callsIn, type Item, isCompaction, isKnown, textOf } from './items';
import { type ChatRecord, type Figures, MARKERS, parseRecord } from './records';

export const entries: EntryReader = {
  markers: MARKERS,
  outlineMarkers: ['"removed"'],
  read(json) {
    const record = parseRecord(json);
    return record && { at: record.at, fragments: fragmentsOf(record) };
  },
  files: oneFile,
};

function fragmentsOf(record: ChatRecord): Fragment[] {
  switch (record.type) {
    case 'prompt':
      return [{ kind: 'user', text: record.text }];
    case 'response': {
      const newest = record.output.findLast(isCompaction);
      return record.output.flatMap((each) =>
        each === newest && record.compaction ? compaction(record.compaction, 'automatic') : fragmentsOfItem(each),
      );
    }
    case 'result':
      return [{ kind: 'tool-result', id: record.call, text: record.text, failed: record.failed }];
    case 'compacted':
      return [compaction(record.compaction, record.cause)];
    case 'notice':
      return [{ kind: 'cut-short', text: record.text }];
    case 'ended': {
      const { outcome, partial } = record;
      if (outcome?.kind === 'finished') return [];
      const text = !outcome
        ? 'The agent ended before this turn did.'
        : 'reason' in outcome
          ? outcome.reason
          : 'Stopped.';
      return [...said(partial ?? ''), { kind: 'cut-short', text }];
    }
    default:
      return [];
  }
}

function fragmentsOfItem(each: Item): Fragment[] {
  if (isKnown(each)) return [...said(textOf(each)), ...callsIn([each]).map(toolCall)];
  const text = `The reply has an item of type "${oneLine(each.type)}", which Bellows keeps and cannot show.`;
  return [{ kind: 'cut-short', text }];
}

function said(text: string): Fragment[] {
  return text === '' ? [] : [{ kind: 'assistant', text }];
}

function toolCall({ call_id: id, name, arguments: json }: Call): Fragment {
  const words = Object.values(parseJson(json) ?? {}).flat();
  const summary = oneLine(words.filter((word) => typeof word === 'string').join(' '));
  return { kind: 'tool-call', id, name, summary, files: [] };
}

function compaction(figures: Figures, cause: 'command' | 'automatic'): Fragment {
  return { kind: 'compaction', ...figures, cause, summary: null };
}

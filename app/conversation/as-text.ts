import type { ChatProgress } from '../protocol/chat';
import { cleanMessage } from '../queue/message-text';
import { CHAT_COMPACTING, compactedLine, type Row, unrecordedText } from './rows';

/** As many whole rows from the end as it takes to fill `lines`, safe to print in a terminal. */
export function chatScreen(rows: readonly Row[], compacting: boolean, progress: ChatProgress, lines: number): string {
  const live = [compacting && CHAT_COMPACTING, unrecordedText(progress.reply, rows), progress.waits];
  const shown: string[] = [];
  let room = lines;
  for (const text of [...rows.map(rowText), ...live].reverse()) {
    if (!text || room <= 0) continue;
    shown.unshift(text);
    room -= text.split('\n').length + 1;
  }
  return cleanMessage(shown.join('\n\n'));
}

function rowText(row: Row): string {
  switch (row.kind) {
    case 'user':
      return row.text.replace(/^/gm, '> ');
    case 'tools':
      return row.calls
        .map(({ name, summary, result }) => `[${name} ${summary}${result?.failed ? ': failed' : ''}]`)
        .join('\n');
    case 'compaction':
      return compactedLine(row.before, row.after, row.removed);
    case 'compaction-failed':
      return `Context compaction failed: ${row.text}`;
    default:
      return row.text;
  }
}

import { parseJson } from '../../machines/json-lines';
import type { History } from '../histories';
import { skimReply } from './history-skim';
import { parseLine } from './transcript-lines';

export const claudeHistory: History = {
  folders: ['projects'],
  // PROJECT/CONVERSATION/subagents/workflows/RUN
  depth: 5,
  fileName: /\.jsonl(\.record)?$/,
  reader: (path, memory, found) => ({
    markers: [path.endsWith('.record') ? '"model_call"' : '"usage"'],
    line(bytes) {
      const skimmed = memory.origin !== undefined && skimReply(bytes);
      if (skimmed) return found(skimmed.request, skimmed.at);
      const record = parseJson(bytes.toString().trimStart());
      const line = parseLine(record);
      if (!line) return;
      const { cwd } = record as { cwd?: unknown };
      if (typeof cwd === 'string') memory.origin ??= cwd;
      if (line.kind === 'reply') found(line.request, line.at);
      else if (line.kind === 'call-sent') memory.model = line.model;
      else if (line.kind === 'call-answered') {
        found({ id: line.id, model: memory.model ?? 'unknown', ...line.usage }, line.at);
      }
    },
  }),
};

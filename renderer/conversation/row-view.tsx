import type { ReactNode } from 'react';
import { compactedLine, type Row } from '../../app/conversation/rows';
import type { Source } from '../../app/protocol/conversation';
import { type Tone, TRIGGERS } from '../agents/wording';
import { useFold } from './fold';
import { Markdown } from './markdown';
import { ToolCalls } from './tool-calls';

/** A line across the whole conversation. */
export function Rule({ tone, title, children }: { tone: Tone; title?: string; children: ReactNode }): ReactNode {
  return (
    <div className="rule" data-tone={tone} title={title}>
      <p>{children}</p>
    </div>
  );
}

const timeOf = ({ at }: Row): string =>
  new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function RowView({ row, source, cwd }: { row: Row; source: Source; cwd: string }): ReactNode {
  switch (row.kind) {
    case 'user':
      return (
        <p className="bubble verbatim" title={timeOf(row)}>
          {row.text}
        </p>
      );
    case 'assistant':
      return <Markdown text={row.text} />;
    case 'tools':
      return <ToolCalls id={row.key} source={source} cwd={cwd} calls={row.calls} />;
    case 'compaction':
      return <Compacted row={row} />;
    case 'cut-short':
      return <p className="caution verbatim">{row.text}</p>;
    case 'compaction-failed':
      return (
        <Rule tone="danger" title={timeOf(row)}>
          Context compaction failed: {row.text}
        </Rule>
      );
    case 'restarted':
      return (
        <Rule tone="muted" title={timeOf(row)}>
          {row.text}
        </Rule>
      );
  }
}

function Compacted({ row }: { row: Extract<Row, { kind: 'compaction' }> }): ReactNode {
  const [open, toggle] = useFold(row.key);
  return (
    <>
      <Rule tone="accent" title={timeOf(row)}>
        <span>{compactedLine(row.before, row.after, row.removed)}</span> · {TRIGGERS[row.trigger]}
        {row.summary !== null && (
          <>
            {' · '}
            <button type="button" aria-expanded={open} onClick={toggle}>
              {open ? 'Hide summary' : 'Show summary'}
            </button>
          </>
        )}
      </Rule>
      {open && row.summary !== null && (
        <div className="summary">
          <Markdown text={row.summary} />
        </div>
      )}
    </>
  );
}

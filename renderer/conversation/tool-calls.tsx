import type { ReactNode } from 'react';
import type { PlanChange } from '../../app/conversation/entry';
import { type Call, changedFiles } from '../../app/conversation/rows';
import type { Source } from '../../app/protocol/conversation';
import { formatCount } from '../../app/quantities';
import { ErrorText } from '../controls/field';
import { useAnswer } from '../engine/use-answer';
import { Fold } from './fold';
import { Markdown } from './markdown';

const STEP_MARKS = { pending: '○', active: '◐', done: '✓' };

interface Props {
  readonly id: string;
  readonly source: Source;
  /** Paths are shown from here. */
  readonly cwd: string;
  readonly calls: readonly Call[];
}

export function ToolCalls({ id, source, cwd, calls }: Props): ReactNode {
  const files = changedFiles(calls).size;
  return (
    <Fold
      id={id}
      label={`${formatCount(calls.length, 'tool call')}${files > 0 ? ` · ${formatCount(files, 'file')} changed` : ''}`}
    >
      {calls.map((call) => (
        <div key={call.id} data-call={call.id}>
          <Fold
            id={call.id}
            label={
              <>
                <b>{call.name}</b>
                <code className="clip" title={call.summary}>
                  {call.files.length > 0 || call.summary.startsWith(cwd)
                    ? call.summary.replaceAll(`${cwd}/`, '')
                    : call.summary}
                </code>
                {call.result?.failed && <span data-tone="danger">Failed</span>}
              </>
            }
          >
            <Detail source={source} call={call} />
          </Fold>
        </div>
      ))}
    </Fold>
  );
}

function Detail({ source, call: { id, plan, result } }: { source: Source; call: Call }): ReactNode {
  if (plan?.kind === 'document' || plan?.kind === 'list') return <Plan plan={plan} />;
  return result ? <Output source={source} id={id} position={result.position} /> : <p className="note">No result.</p>;
}

function Plan({ plan }: { plan: Extract<PlanChange, { kind: 'document' | 'list' }> }): ReactNode {
  if (plan.kind === 'document') return <Markdown text={plan.text} />;
  return <p className="verbatim">{plan.steps.map(({ status, text }) => `${STEP_MARKS[status]} ${text}`).join('\n')}</p>;
}

function Output(where: { source: Source; id: string; position: number }): ReactNode {
  const { value, error } = useAnswer('conversation.output', where);
  if (error) return <ErrorText>{error}</ErrorText>;
  return value ? (
    <pre className="output verbatim">{value}</pre>
  ) : (
    <p className="note">{value === '' ? 'No output.' : 'Reading…'}</p>
  );
}

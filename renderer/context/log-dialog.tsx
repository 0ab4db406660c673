import './context.css';
import { type ReactNode, useState } from 'react';
import { LOG_COLUMNS, logNotes, logRow, logTotal } from '../../app/compaction/log-wording';
import type { LoggedCompaction } from '../../app/protocol/compaction';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { Scroller } from '../controls/scroller';
import { TableHead } from '../controls/table-head';
import { Dialog } from '../dialogs/dialog';
import { useAnswer } from '../engine/use-answer';
import { useAgent, useWorkspace } from '../engine/workspace';

const PAGE = 200;

/** One agent's compactions, or every agent's. */
export function LogDialog({ id }: { id?: string }): ReactNode {
  const name = useAgent(id)?.name;
  const done = useWorkspace(({ agents }) =>
    Object.values(agents).reduce((sum, agent) => sum + (!id || agent.id === id ? agent.compactions.length : 0), 0),
  );
  const { value, error } = useAnswer('compaction.log', { agent: id }, done);
  return (
    <Dialog title={name ? `Compaction log of ${name}` : 'Compaction log'} width={860}>
      <Scroller className="dialog-body stack">
        {error && <ErrorText>{error}</ErrorText>}
        {!value && !error && <p className="note">Reading…</p>}
        {value?.length === 0 && <p className="note">No compactions yet. Each will be listed here, with its cost.</p>}
        {value && value.length > 0 && <LogTable entries={value} />}
      </Scroller>
    </Dialog>
  );
}

function LogTable({ entries }: { entries: readonly LoggedCompaction[] }): ReactNode {
  const [listed, setListed] = useState(PAGE);
  return (
    <>
      <table className="table compaction-log" aria-label="Compactions">
        <TableHead columns={LOG_COLUMNS} />
        <tbody>
          {entries
            .slice(-listed)
            .reverse()
            .map((entry) => (
              <Row key={`${entry.agent} ${entry.at}`} cells={logRow(entry)} saving={entry.saving} />
            ))}
        </tbody>
        <tfoot>
          <Row cells={logTotal(entries)} saving={null} />
        </tfoot>
      </table>
      {entries.length > listed && <Button onClick={() => setListed(listed + PAGE)}>Show older ones</Button>}
      {logNotes(entries).map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
    </>
  );
}

function Row({ cells: [name, ...cells], saving }: { cells: string[]; saving: number | null }): ReactNode {
  return (
    <tr data-saving={saving ? (saving > 0 ? 'gain' : 'loss') : undefined}>
      <th scope="row">{name}</th>
      {cells.map((cell, index) => (
        <td key={LOG_COLUMNS[index + 1]}>{cell}</td>
      ))}
    </tr>
  );
}

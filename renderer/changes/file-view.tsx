import { Columns2, UnfoldVertical } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { parseHunks } from '../../app/git/hunks';
import type { ChangedFile } from '../../app/protocol/git';
import { IconButton } from '../controls/button';
import { useAnswer } from '../engine/use-answer';
import { useRemembered } from '../panes/remembered';
import { DiffView } from './diff-view';

interface Props {
  readonly agent: string;
  readonly file: ChangedFile;
}

export function FileView({ agent, file }: Props): ReactNode {
  const [layout, setLayout] = useRemembered('diff layout');
  const [whole, setWhole] = useState(false);
  const split = layout === 'split';
  const name = file.oldPath === null ? file.path : `${file.oldPath} → ${file.path}`;
  const instead = whyNoLines(file);
  return (
    <div className="changed-file">
      <div className="changes-bar row">
        <span className="grow clip" title={name}>
          {name}
        </span>
        <IconButton icon={UnfoldVertical} label="Whole file" aria-pressed={whole} onClick={() => setWhole(!whole)} />
        <IconButton
          icon={Columns2}
          label="Side by side"
          aria-pressed={split}
          onClick={() => setLayout(split ? '' : 'split')}
        />
      </div>
      {instead ? <Instead>{instead}</Instead> : <Lines agent={agent} file={file} whole={whole} split={split} />}
    </div>
  );
}

function Lines({ agent, file, whole, split }: Props & { whole: boolean; split: boolean }): ReactNode {
  const { path, before, after } = file;
  const { value, error } = useAnswer('git.fileDiff', { agent, before, after, whole });
  // The old lines stay until the new ones come, so that an edit by the agent does not lose the reader's place.
  const [hunks, setHunks] = useState(value);
  if (value !== undefined && value !== hunks) setHunks(value);
  const lines = useMemo(() => parseHunks(hunks ?? ''), [hunks]);
  if (error) return <Instead>{error}</Instead>;
  if (hunks === '') return <Instead>An empty file.</Instead>;
  return (
    hunks && <DiffView agent={agent} path={path} lines={lines} split={split && before !== null && after !== null} />
  );
}

export function Instead({ children }: { children: string }): ReactNode {
  return (
    <div className="empty">
      <p className="verbatim">{children}</p>
    </div>
  );
}

function whyNoLines({ content, status, before, after }: ChangedFile): string | null {
  const commit = (id: string | null): string => id?.slice(0, 10) ?? 'none';
  if (content === 'binary') return `A binary file, ${status}. Open it in your editor to see it.`;
  if (content === 'large') return 'This file is over 16 MB, and is not compared.';
  if (content === 'submodule') return `A submodule, whose commit went from ${commit(before)} to ${commit(after)}.`;
  if (before !== after) return null;
  return status === 'renamed' ? 'Renamed, with the same content.' : 'Only its mode has changed.';
}

import { MessageSquare } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Virtuoso, type VirtuosoHandle } from 'react-virtuoso';
import type { ChangedFile } from '../../app/protocol/git';
import { useComments } from './comments';
import { LineCounts } from './line-counts';
import { stepFor } from './step-for';

const ROW_HEIGHT = 24;
const TONES = { added: 'good', untracked: 'good', modified: 'warning', deleted: 'danger', renamed: 'busy' };

interface Props {
  readonly agent: string;
  readonly files: readonly ChangedFile[];
  readonly chosen: number;
  readonly choose: (path: string) => void;
}

export function FileList({ agent, files, chosen, choose }: Props): ReactNode {
  const id = useId();
  const list = useRef<VirtuosoHandle>(null);
  const commented = new Set(useComments(agent).map(({ path }) => path));
  useEffect(() => list.current?.scrollIntoView({ index: chosen }), [chosen]);
  return (
    <Virtuoso
      ref={list}
      className="changed-files"
      role="listbox"
      aria-label="Changed files"
      aria-activedescendant={`${id}${chosen}`}
      data={files}
      fixedItemHeight={ROW_HEIGHT}
      onKeyDown={(event) => {
        const next = files[stepFor(event, chosen, files.length) ?? -1];
        if (next) choose(next.path);
      }}
      itemContent={(index, file) => {
        const { path, status, content } = file;
        const slash = path.lastIndexOf('/');
        return (
          // biome-ignore lint/a11y: the list has the focus, and takes the keys
          <div
            id={`${id}${index}`}
            className="row"
            role="option"
            aria-selected={index === chosen}
            aria-label={`${path}, ${status}`}
            title={`${path}, ${status}`}
            onClick={() => choose(path)}
          >
            <b data-tone={TONES[status]}>{status.charAt(0).toUpperCase()}</b>
            <span className="grow clip">
              {path.slice(slash + 1)} <span data-tone="muted">{path.slice(0, Math.max(slash, 0))}</span>
            </span>
            {commented.has(path) && <MessageSquare size={11} data-tone="accent" />}
            {content === 'text' ? <LineCounts {...file} /> : <small data-tone="muted">{content}</small>}
          </div>
        );
      }}
    />
  );
}

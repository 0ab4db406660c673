import './changes.css';
import { Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useEffect, useRef } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { formatCount } from '../../app/quantities';
import { Items } from '../agents/agent-menu';
import { runCommand } from '../commands/run';
import { Button, IconButton } from '../controls/button';
import { useAgent, useAgentIds } from '../engine/workspace';
import { act } from '../notices/toasts';
import { returnFocusToPane, revealAgent } from '../panes/layout';
import { showTab } from '../panes/pane-state';
import { useRemembered } from '../panes/remembered';
import { useFocusOnRequest } from '../panes/use-focus-on-request';
import { CommentsBar } from './comments-bar';
import { FileList } from './file-list';
import { FileView, Instead } from './file-view';
import { useGitActions } from './git-commands';
import { LineCounts } from './line-counts';
import { useOverlapWarnings } from './overlap-warnings';
import { useScope } from './scope';
import { useChanges } from './use-changes';

const MENU = [['git.review'], ['git.update', 'git.push', 'git.pullRequest'], ['git.remove']] as const;
const NOTHING = {
  base: 'Nothing differs from the base branch. What the agent changes will show here.',
  uncommitted: 'Nothing is uncommitted. What the agent changes will show here.',
  turn: 'Its last turn changed no file.',
};

export function ChangesTab({ agent }: { agent: AgentView }): ReactNode {
  const { id, worktree, finishedAt } = agent;
  const { scope, offered, choose } = useScope(agent);
  const { value: changes, error } = useChanges(id, scope, `${finishedAt} ${useGitActions()}`);
  const [path, setPath] = useRemembered(`changed file ${id}`);
  const chosen = Math.max(0, changes?.list.findIndex((file) => file.path === path) ?? 0);
  const file = changes?.list[chosen];
  const warnings = useOverlapWarnings(worktree);
  const reviewers = useAgentIds((agents) => agents.filter(({ reviewing }) => reviewing === id));

  // A file that the agent adds above it must not take the reader's place.
  useEffect(() => void (file && file.path !== path && setPath(file.path)));

  const root = useRef<HTMLDivElement>(null);
  useFocusOnRequest(id, Boolean(changes || error), () =>
    (root.current?.querySelector<HTMLElement>('[role=listbox]') ?? root.current)?.focus(),
  );

  return (
    <div className="changes" ref={root} tabIndex={-1}>
      <div className="changes-bar row">
        <select aria-label="Which changes" value={scope} onChange={(event) => choose(event.target.value)}>
          {offered.map((each) => (
            <option key={each.scope} value={each.scope}>
              {each.label}
            </option>
          ))}
        </select>
        <span className="grow clip note">
          {changes && formatCount(changes.files, 'file')} {changes && <LineCounts {...changes} />}
        </span>
        <Button disabled={!changes?.uncommitted} onClick={() => runCommand('git.commit', id)}>
          Commit…
        </Button>
        {worktree && <Button onClick={() => runCommand('git.merge', id)}>Merge…</Button>}
        <DropdownMenu.Root modal={false}>
          <DropdownMenu.Trigger asChild>
            <IconButton icon={Ellipsis} label="More git actions" />
          </DropdownMenu.Trigger>
          <DropdownMenu.Portal>
            <DropdownMenu.Content
              className="floating menu"
              align="end"
              sideOffset={4}
              onCloseAutoFocus={returnFocusToPane}
            >
              <Items id={id} sections={worktree ? MENU : [['git.review', 'git.push']]} />
            </DropdownMenu.Content>
          </DropdownMenu.Portal>
        </DropdownMenu.Root>
      </div>
      {agent.state === 'needs-input' && (
        <div className="changes-news row" role="status">
          <span className="grow clip">{agent.detail}</span>
          <Button onClick={() => showTab(id, 'terminal')}>Answer in the terminal</Button>
        </div>
      )}
      {warnings.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
        <p tabIndex={0} className="changes-news verbatim" role="status" data-tone="warning">
          {warnings.join('\n')}
        </p>
      )}
      {reviewers.map((reviewer) => (
        <Reviewer key={reviewer} id={reviewer} />
      ))}
      {changes && file ? (
        <div className="changes-body">
          <FileList agent={id} files={changes.list} chosen={chosen} choose={setPath} />
          <FileView key={file.path} agent={id} file={file} />
        </div>
      ) : (
        <Instead>{error ?? (changes ? NOTHING[scope] : '')}</Instead>
      )}
      <CommentsBar agent={agent} hint={file?.content === 'text'} />
    </div>
  );
}

function Reviewer({ id }: { id: string }): ReactNode {
  return (
    <div className="changes-news row" role="status">
      <span className="grow clip note">{useAgent(id)?.name} is reviewing these. Its findings will be sent here.</span>
      <Button look="quiet" onClick={() => revealAgent(id)}>
        Show
      </Button>
      <Button look="quiet" onClick={() => act('git.cancelReview', { agent: id })}>
        Cancel
      </Button>
    </div>
  );
}

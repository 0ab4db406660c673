import './dialogs.css';
import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import type { ArchivedConversation } from '../../app/protocol/carry-over';
import { ago, shortFolder } from '../agents/wording';
import { Button, IconButton } from '../controls/button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { Dialog } from '../dialogs/dialog';
import { closeDialog } from '../dialogs/dialog-state';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { kindOf, useWorkspace } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { useViews } from './use-views';

/** An archived agent, or a conversation that a carry-over left behind. */
interface Item {
  readonly id: string;
  readonly kind: 'agent' | 'conversation';
  readonly title: string;
  readonly cli: string;
  readonly cwd: string;
  readonly readable: boolean;
  readonly detail?: string;
  readonly excerpt?: string;
}

const VERBS = { agent: 'Restore', conversation: 'Resume' };

async function bringBack({ kind, id }: Item): Promise<void> {
  const agent =
    kind === 'agent'
      ? await call('agents.restart', { agent: id }).then(() => id)
      : (await call('archive.resume', { id })).id;
  closeDialog();
  revealAgent(agent);
}

function useItems(query: string, conversations: readonly ArchivedConversation[]): Item[] {
  const view = useWorkspace();
  const words = query.toLowerCase().split(/\s+/);
  const cli = (kind: string): string => kindOf(view, kind)?.title ?? kind;
  const agents = Object.values(view.agents)
    .filter(
      ({ archived, name, cwd }) => archived && words.every((word) => `${name} ${cwd}`.toLowerCase().includes(word)),
    )
    .reverse();
  return [
    ...conversations.map(({ id, title, kind, cwd, agent, archivedAt, excerpt }): Item => {
      const detail = `${agent} · ${ago(archivedAt, Date.now())}`;
      return { id, kind: 'conversation', title, cli: cli(kind), cwd, readable: true, detail, excerpt };
    }),
    ...agents.map(({ id, name, kind, cwd, conversation }): Item => {
      return { id, kind: 'agent', title: name, cli: cli(kind), cwd, readable: conversation !== null };
    }),
  ];
}

export function ArchiveDialog(): ReactNode {
  const [text, setText] = useState('');
  const [reading, setReading] = useState<Item>();
  const query = useDeferredValue(text.trim());
  const found = useAnswer('archive.search', { query });
  const items = useItems(query, found.value ?? []);
  const home = useWorkspace((view) => view.host.home);
  const { busy, error, run } = useAttempt();
  const about = ({ cli, cwd, detail }: Item): string =>
    [cli, shortFolder(cwd, home), detail].filter(Boolean).join(' · ');
  const bringBackButton = (item: Item): ReactNode => (
    <Button aria-label={`${VERBS[item.kind]} ${item.title}`} onClick={() => busy || run(() => bringBack(item))}>
      {VERBS[item.kind]}
    </Button>
  );

  if (reading) {
    return (
      <Dialog title={reading.title} width={820}>
        <div className="archive-reader conversation">
          <Reader item={reading} query={query} />
        </div>
        <footer className="row">
          <IconButton icon={ArrowLeft} label="Back to the archive" onClick={() => setReading(undefined)} />
          <div className="grow clip note">{error ? <ErrorText>{error}</ErrorText> : about(reading)}</div>
          {bringBackButton(reading)}
        </footer>
      </Dialog>
    );
  }
  return (
    <Dialog title="Archive" width={820}>
      <div className="dialog-body stack">
        <input
          aria-label="Search the archive"
          placeholder="Search titles and messages"
          maxLength={1000}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <ErrorText>{error ?? found.error}</ErrorText>
        {items.length === 0 && found.value && (
          <p className="note">
            {query
              ? 'Nothing in the archive has all of those words.'
              : 'Nothing is archived. An agent that you move to the archive comes here, and so does a conversation that you compact into a new one.'}
          </p>
        )}
        {items.map((item) => (
          <div key={item.id} className="row">
            <div className="grow">
              <p className="clip">{item.title}</p>
              <p className="clip note">
                {item.kind === 'agent' ? 'Agent' : 'Conversation'} · {about(item)}
              </p>
              {item.excerpt && <p className="clip note excerpt">{item.excerpt}</p>}
            </div>
            {item.readable && (
              <Button aria-label={`Read ${item.title}`} onClick={() => setReading(item)}>
                Read
              </Button>
            )}
            {bringBackButton(item)}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function Reader({ item: { kind, id, cwd, excerpt }, query }: { item: Item; query: string }): ReactNode {
  const views = useViews();
  const source = useMemo(() => (kind === 'agent' ? { agent: id } : { archived: id }), [kind, id]);
  // The archive finds words in any order, and a conversation's search finds a phrase.
  const initial = !excerpt ? '' : excerpt.toLowerCase().includes(query.toLowerCase()) ? query : query.split(/\s/)[0];
  return views && <views.Transcript source={source} cwd={cwd} search={{ initial: initial ?? '' }} />;
}

import { type ReactNode, useState } from 'react';
import { carriesOver } from '../../app/support';
import { Keys } from '../commands/keys';
import { Button } from '../controls/button';
import { ErrorText } from '../controls/field';
import { Logo } from '../controls/logo';
import { openDialog } from '../dialogs/dialog-state';
import { useLink } from '../engine/connection';
import { useInstalledKinds } from './use-installed-kinds';

const SUGGESTED = 2;

/** What a window with no agents shows. */
export function Welcome(): ReactNode {
  const [looks, setLooks] = useState(0);
  const link = useLink(({ kind }) => kind);
  const { value: kinds, error } = useInstalledKinds([looks, link]);
  const installed = kinds?.filter(({ path }) => path !== null) ?? [];
  const missing = kinds?.filter(({ path }) => path === null) ?? [];
  // Someone with no agent's CLI at all is told how to get one.
  const listed = installed.some(({ capabilities }) => carriesOver(capabilities) && !capabilities.chat)
    ? installed
    : [...missing.slice(0, SUGGESTED), ...installed];
  return (
    <div className="empty welcome">
      <Logo size={36} />
      <h2>Start your first agent</h2>
      <p>
        Each agent is your own CLI in a real terminal. Bellows shows how large its context is, compacts it when it grows
        or sits idle, and tells you when it needs you.
      </p>
      <ul>
        {!kinds && !error && <li className="note">Looking for installed CLIs…</li>}
        {listed.map((kind) => (
          <li key={kind.kind} className="row">
            <span className="grow">
              {kind.title}{' '}
              <span className="note">· {kind.path === null ? 'not installed' : (kind.version ?? 'installed')}</span>
              {kind.path === null && <code className="verbatim hint">{kind.installHint}</code>}
            </span>
            {kind.path === null ? (
              <Button onClick={() => setLooks(looks + 1)}>Look again</Button>
            ) : (
              <Button
                look={kind === listed[0] ? 'primary' : 'plain'}
                aria-label={`Start ${kind.title}`}
                onClick={() => openDialog({ name: 'new-agent', kind: kind.kind })}
              >
                Start
              </Button>
            )}
          </li>
        ))}
      </ul>
      {kinds && kinds.length > listed.length && (
        <Button look="quiet" onClick={() => openDialog({ name: 'new-agent' })}>
          {kinds.length - listed.length} more CLIs, or your own…
        </Button>
      )}
      <ErrorText>{error}</ErrorText>
      <p className="note">
        Every command is in the palette <Keys command="palette.open" />
      </p>
    </div>
  );
}

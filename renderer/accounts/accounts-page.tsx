import './accounts.css';
import { type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { usedAccounts } from '../../app/limits/used-accounts';
import { accountLabel } from '../../app/limits/wording';
import type { AccountView, PresetView } from '../../app/protocol/accounts';
import { shortFolder } from '../agents/wording';
import { Button } from '../controls/button';
import { ConfirmButton } from '../controls/confirm-button';
import { ErrorText } from '../controls/field';
import { useAttempt } from '../controls/use-attempt';
import { closeDialog } from '../dialogs/dialog-state';
import { call } from '../engine/connection';
import { useAnswer } from '../engine/use-answer';
import { useKind, useWorkspace } from '../engine/workspace';
import { revealAgent } from '../panes/layout';
import { AddAccountForm } from './add-account-form';

export function AccountsPage(): ReactNode {
  const accounts = useWorkspace(useShallow((view) => usedAccounts(view.accounts, Object.values(view.agents))));
  const { value: presets = [] } = useAnswer('accounts.presets', {});
  const [outcome, setOutcome] = useState('');
  return (
    <>
      <p className="note">
        Each account has its own config folder, with its own login and conversations. Choose one for an agent when you
        start it, or for a project in its settings. An agent never changes account. A CLI's default account is listed
        once you have used that CLI.
      </p>
      <ul aria-label="Accounts">
        {accounts.map((account) => (
          <AccountRow key={account.id} account={account} presets={presets} removed={setOutcome} />
        ))}
      </ul>
      <p className="account-outcome note verbatim" role="status">
        {outcome}
      </p>
      <h3 className="heading">Add an account</h3>
      <AddAccountForm presets={presets} added={setOutcome} />
    </>
  );
}

interface RowProps {
  readonly account: AccountView;
  readonly presets: readonly PresetView[];
  readonly removed: (outcome: string) => void;
}

function AccountRow({ account, presets, removed }: RowProps): ReactNode {
  const { id, name, kind, folder, preset, variables } = account;
  const title = useKind(kind)?.title ?? kind;
  const home = useWorkspace((view) => view.host.home);
  const { busy, error, run } = useAttempt();
  const provider = presets.find((candidate) => candidate.id === preset)?.title;
  const place = folder === null ? `The login that ${title} uses outside Bellows` : shortFolder(folder, home);

  const signIn = async (): Promise<void> => {
    const pane = await call('accounts.login', { account: id });
    closeDialog();
    revealAgent(pane.id);
  };
  const remove = async (): Promise<void> => {
    const { kept } = await call('accounts.remove', { account: id });
    removed(kept ? `Removed ${name}. Its folder is kept: ${shortFolder(kept, home)}` : `Removed ${name}.`);
  };

  return (
    <li className="stored row">
      <div className="grow">
        <p>{accountLabel(title, account)}</p>
        <p className="note verbatim">
          {[provider, account.machine && `on ${account.machine}`, place, variables.join(', ')]
            .filter(Boolean)
            .join(' · ')}
        </p>
        <ErrorText>{error}</ErrorText>
      </div>
      {preset === null && (
        <Button aria-busy={busy} onClick={() => run(signIn)}>
          Sign in
        </Button>
      )}
      {folder !== null && (
        <ConfirmButton consequence="Remove it and its keys" busy={busy} confirmed={() => run(remove)}>
          Remove
        </ConfirmButton>
      )}
    </li>
  );
}

import './settings.css';
import { type ReactNode, useState } from 'react';
import { sameScope } from '../../app/settings/resolve';
import { AccountsPage } from '../accounts/accounts-page';
import { BrowsersPage } from '../browsers/browsers-page';
import { moveBetweenRows } from '../controls/arrow-keys';
import { ShortList } from '../controls/short-list';
import { Dialog } from '../dialogs/dialog';
import type { SettingsPage as Page } from '../dialogs/dialog-state';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { MachinesPage } from '../machines/machines-page';
import { ServersPage } from '../mcp/servers-page';
import { ClisPage } from './clis-page';
import { useKindsAtHand } from './kinds-at-hand';
import { ScopePage } from './scope-page';
import { ShortcutsPage } from './shortcuts-page';

function samePage(a: Page, b: Page): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : sameScope(a, b);
}

export function SettingsDialog({
  firstPage,
  firstSection = '',
}: {
  firstPage: Page;
  firstSection?: string;
}): ReactNode {
  const [page, setPage] = useState(firstPage);
  const [tab, setTab] = useState(firstSection);
  const view = useWorkspace();
  const { used, unused } = useKindsAtHand();
  // With nothing in use yet, there is no telling which matter.
  const [kinds, otherKinds] = used.length > 0 ? [used, unused] : [unused, []];
  const link = (title: string, to: Page): ReactNode => (
    <button
      key={JSON.stringify(to)}
      type="button"
      className="item"
      aria-current={samePage(page, to)}
      // Tab leads from the list to the page, and the arrows move within it.
      tabIndex={samePage(page, to) ? 0 : -1}
      // biome-ignore lint/a11y/noAutofocus: a dialog must put the focus somewhere, and this is where it opened
      autoFocus={samePage(firstPage, to)}
      onClick={() => setPage(to)}
    >
      <span className="clip">{title}</span>
    </button>
  );
  const section = (heading: string, links: ReactNode[], rest: ReactNode[] = []): ReactNode =>
    links.length > 0 && (
      <>
        <h3 className="heading">{heading}</h3>
        <ShortList first={links} rest={rest} what="more" tabIndex={-1} />
      </>
    );
  return (
    <Dialog title="Settings" width={860} holdsInput>
      <div className="settings">
        <nav aria-label="Settings pages" onKeyDown={moveBetweenRows}>
          {link('General', {})}
          {link('Accounts', 'accounts')}
          {link('Machines', 'machines')}
          {link('Other CLIs', 'clis')}
          {link('MCP servers', 'mcp')}
          {link('Browsers', 'browsers')}
          {link('Shortcuts', 'shortcuts')}
          {section(
            'By CLI',
            kinds.map(({ kind, title }) => link(title, { kind })),
            otherKinds.map(({ kind, title }) => link(title, { kind })),
          )}
          {section(
            'By project',
            view.projects.map(({ folder, name }) => link(name, { project: folder })),
          )}
          {section(
            'By agent',
            liveAgents(view).map(({ id, name }) => link(name, { agent: id })),
          )}
        </nav>
        <div className="settings-page" key={JSON.stringify(page)}>
          {page === 'accounts' && <AccountsPage />}
          {page === 'machines' && <MachinesPage />}
          {page === 'clis' && <ClisPage />}
          {page === 'mcp' && <ServersPage />}
          {page === 'browsers' && <BrowsersPage />}
          {page === 'shortcuts' && <ShortcutsPage />}
          {typeof page === 'object' && <ScopePage kinds={kinds} scope={page} section={tab} choose={setTab} />}
        </div>
      </div>
    </Dialog>
  );
}

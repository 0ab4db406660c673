import type { ReactNode } from 'react';
import type { InstalledKind } from '../../app/protocol/views';
import { carriesOver, listFeatures } from '../../app/support';
import { Button } from '../controls/button';
import { Facts } from '../controls/facts';
import { openDialog } from '../dialogs/dialog-state';

export function describeInstall({ path, version }: InstalledKind): string {
  return path === null ? 'Not installed' : (version ?? 'Installed');
}

interface Props {
  readonly kinds: readonly InstalledKind[] | undefined;
  readonly chosen: InstalledKind | undefined;
  readonly choose: (kind: string) => void;
}

export function KindChoice({ kinds, chosen, choose }: Props): ReactNode {
  const missing = kinds?.filter(({ path }) => path === null) ?? [];
  const card = (kind: InstalledKind): ReactNode => (
    <label key={kind.kind} className="kind">
      <input type="radio" name="kind" checked={kind === chosen} onChange={() => choose(kind.kind)} />
      <span className="clip">{kind.title}</span>
      <span className="note clip">{describeInstall(kind)}</span>
    </label>
  );
  return (
    <fieldset className="field">
      <legend>CLI</legend>
      <div className="kinds">
        {kinds?.filter(({ path }) => path !== null).map(card) ?? <p className="note">Looking for installed CLIs…</p>}
      </div>
      <details className="advanced other-kinds">
        <summary>
          {missing.length > 0 ? `${missing.length} more that are not installed, or your own` : 'Your own'}
        </summary>
        <div className="kinds">{missing.map(card)}</div>
        <Button onClick={() => openDialog({ name: 'settings', page: 'clis' })}>Add another CLI…</Button>
      </details>
      {chosen && <KindFacts kind={chosen} />}
    </fieldset>
  );
}

function KindFacts({ kind: { title, path, installHint, support, capabilities } }: { kind: InstalledKind }): ReactNode {
  if (!carriesOver(capabilities)) return null;
  const { works, lacks } = listFeatures(support);
  const facts = {
    Install: path === null ? installHint : '',
    Found: capabilities.offers ? path : '',
    Works: works,
    'Not available': lacks,
    Tested: support.evidence,
    Note: support.caveats.join(' '),
  };
  return (
    <section className="support" aria-label={`What works with ${title}`}>
      <Facts
        facts={Object.fromEntries(Object.entries(facts).flatMap(([name, text]) => (text ? [[name, text]] : [])))}
      />
    </section>
  );
}

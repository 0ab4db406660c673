import type { ReactNode } from 'react';
import type { InstalledKind } from '../../app/protocol/views';
import { carriesOver, listFeatures } from '../../app/support';
import { Button } from '../controls/button';
import { Facts } from '../controls/facts';
import { ErrorText } from '../controls/field';
import { openDialog } from '../dialogs/dialog-state';

interface Props {
  readonly kinds: readonly InstalledKind[] | undefined;
  /** Why there are none. */
  readonly error: string | undefined;
  readonly chosen: InstalledKind | undefined;
  readonly choose: (kind: string) => void;
}

export function KindChoice({ kinds, error, chosen, choose }: Props): ReactNode {
  const missing = kinds?.filter(({ path }) => path === null) ?? [];
  const card = (kind: InstalledKind): ReactNode => (
    <label key={kind.kind} className="kind">
      <input type="radio" name="kind" checked={kind === chosen} onChange={() => choose(kind.kind)} />
      <span className="clip">{kind.title}</span>
      <span className="note clip">{kind.version}</span>
    </label>
  );
  return (
    <fieldset className="field">
      <legend>CLI</legend>
      {!kinds && !error && <p className="note">Looking for installed CLIs…</p>}
      <ErrorText>{error}</ErrorText>
      <div className="kinds">{kinds?.filter(({ path }) => path !== null).map(card)}</div>
      <details className="advanced other-kinds">
        <summary>
          {missing.length > 0 ? `${missing.length} more that are not installed, or your own` : 'Your own'}
        </summary>
        <div className="kinds">{missing.map(card)}</div>
        <Button onClick={() => openDialog({ name: 'settings', page: 'clis' })}>Add another CLI…</Button>
      </details>
      {chosen?.path === null && <KindFacts kind={chosen} />}
    </fieldset>
  );
}

export function KindFacts({
  kind: { title, path, installHint, support, capabilities },
}: {
  kind: InstalledKind;
}): ReactNode {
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

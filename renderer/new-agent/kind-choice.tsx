import type { ReactNode } from 'react';
import type { InstalledKind } from '../../app/protocol/views';

export function describeInstall({ path, version }: InstalledKind): string {
  return path === null ? 'Not installed' : (version ?? 'Installed');
}

interface Props {
  readonly kinds: readonly InstalledKind[] | undefined;
  readonly chosen: InstalledKind | undefined;
  readonly choose: (kind: string) => void;
}

export function KindChoice({ kinds, chosen, choose }: Props): ReactNode {
  return (
    <fieldset className="field">
      <legend>CLI</legend>
      <div className="kinds">
        {!kinds && <p className="note">Looking for installed CLIs…</p>}
        {kinds?.map((kind) => (
          <label key={kind.kind} className="kind">
            <input type="radio" name="kind" checked={kind === chosen} onChange={() => choose(kind.kind)} />
            <span className="clip">{kind.title}</span>
            <span className="note clip">{describeInstall(kind)}</span>
          </label>
        ))}
      </div>
      {chosen?.path === null && (
        <p className="note verbatim">
          {chosen.title} is not installed. {chosen.installHint}
        </p>
      )}
    </fieldset>
  );
}

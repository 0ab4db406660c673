import './path-list.css';
import type { ReactNode } from 'react';

const SHOWN = 500;

export function PathList({
  label,
  rows,
}: {
  label: string;
  rows: readonly (readonly [path: string, note: string])[];
}): ReactNode {
  return (
    <ul className="path-list" aria-label={label}>
      {rows.slice(0, SHOWN).map(([path, note]) => (
        <li key={path} className="row">
          <code className="grow clip" title={path}>
            {path}
          </code>
          <span className="note">{note}</span>
        </li>
      ))}
      {rows.length > SHOWN && <li className="note">and {rows.length - SHOWN} more</li>}
    </ul>
  );
}

import { Fragment, type ReactNode } from 'react';

export function Facts({ facts }: { facts: Readonly<Record<string, string>> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(([name, fact]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd className="verbatim">{fact}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

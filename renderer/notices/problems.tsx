import { TriangleAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../controls/button';
import { useLink } from '../engine/connection';
import { useWorkspace } from '../engine/workspace';
import { act } from './toasts';

/** What is wrong outside any one agent. */
export function Problems(): ReactNode {
  const link = useLink();
  const problems = useWorkspace((view) => view.problems);
  return (
    <>
      {link.kind === 'down' && (
        <div className="problem row" role="alert">
          <Unplug size={14} data-tone="danger" />
          <span>{link.reason} What you see may be out of date, and keys are not sent.</span>
        </div>
      )}
      {problems.map((problem) => (
        <div key={problem} className="problem row" role="alert">
          <TriangleAlert size={14} data-tone="warning" />
          <span className="grow verbatim">{problem}</span>
          <Button onClick={() => act('workspace.dismissProblem', { problem })}>Dismiss</Button>
        </div>
      ))}
    </>
  );
}

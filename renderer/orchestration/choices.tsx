import './orchestration.css';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { AgentView } from '../../app/protocol/views';
import { Checkbox } from '../controls/checkbox';
import { kindOf, liveAgents, useWorkspace } from '../engine/workspace';

/** Those that can be sent a message. */
export function useReachableAgents(): AgentView[] {
  return useWorkspace(
    useShallow((view) => liveAgents(view).filter(({ kind }) => kindOf(view, kind)?.capabilities.state)),
  );
}

interface Props {
  readonly legend: string;
  readonly options: readonly { readonly value: string; readonly label: ReactNode }[];
  readonly chosen: readonly string[];
  readonly change: (chosen: string[]) => void;
}

export function Checklist({ legend, options, chosen, change }: Props): ReactNode {
  const toggle = (value: string): void =>
    change(chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]);
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <div className="checklist">
        {options.map(({ value, label }) => (
          <Checkbox key={value} on={chosen.includes(value)} change={() => toggle(value)}>
            {label}
          </Checkbox>
        ))}
      </div>
    </fieldset>
  );
}

import type { ReactNode } from 'react';
import { useWorkspace } from '../engine/workspace';
import { Switch } from './switch';

/** One server's switches for all agents and for each project. */
export function WhereOn({ name }: { name: string }): ReactNode {
  const projects = useWorkspace((view) => view.projects);
  return (
    <fieldset className="mcp-where note">
      <legend>On for</legend>
      <Switch name={name} scope={{}} subject={{}}>
        All agents
      </Switch>
      {projects.map(({ folder: project, name: title }) => (
        <Switch key={project} name={name} scope={{ project }} subject={{ project }}>
          {title}
        </Switch>
      ))}
    </fieldset>
  );
}

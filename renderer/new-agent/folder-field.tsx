import type { ReactNode } from 'react';
import { filesOf } from '../../app/machines';
import { placeOfProject } from '../../app/projects';
import { shortFolder } from '../agents/wording';
import { Button } from '../controls/button';
import { Field } from '../controls/field';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

const PROJECTS_OFFERED = 6;

interface Props {
  readonly machine?: string | null;
  readonly folder: string;
  readonly change: (folder: string) => void;
}

export function FolderField({ machine, folder, change }: Props): ReactNode {
  const there = useWorkspace((view) => filesOf(view.machines, machine));
  const isHere = there === null;
  const { home, desktop } = useWorkspace((view) => view.host);
  const projects = useWorkspace((view) => view.projects)
    .filter(({ folder }) => placeOfProject(folder).machine === there)
    .slice(-PROJECTS_OFFERED);
  const choose = (chosen: string | null): void => {
    if (chosen !== null) change(isHere ? shortFolder(chosen, home) : placeOfProject(chosen).folder);
  };
  return (
    <Field label="Folder">
      {(id) => (
        <>
          <div className="row">
            <input
              id={id}
              value={folder}
              placeholder="~/code/my-project"
              spellCheck={false}
              autoComplete="off"
              onChange={(event) => change(event.target.value)}
            />
            {desktop && isHere && <Button onClick={() => act('host.chooseFolder', {}, choose)}>Choose…</Button>}
          </div>
          {projects.length > 0 && (
            <div className="row projects note">
              Recent:
              {projects.map((project) => (
                <Button key={project.folder} look="quiet" title={project.folder} onClick={() => choose(project.folder)}>
                  {project.name}
                </Button>
              ))}
            </div>
          )}
        </>
      )}
    </Field>
  );
}

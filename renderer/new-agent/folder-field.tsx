import type { ReactNode } from 'react';
import { shortFolder } from '../agents/wording';
import { Button } from '../controls/button';
import { Field } from '../controls/field';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

const PROJECTS_OFFERED = 6;

export function FolderField({ folder, change }: { folder: string; change: (folder: string) => void }): ReactNode {
  const { home, desktop } = useWorkspace((view) => view.host);
  const projects = useWorkspace((view) => view.projects).slice(-PROJECTS_OFFERED);
  const choose = (chosen: string | null): void => {
    if (chosen !== null) change(shortFolder(chosen, home));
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
            {desktop && <Button onClick={() => act('host.chooseFolder', {}, choose)}>Choose…</Button>}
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

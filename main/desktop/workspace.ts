import { applyPatch } from '../../app/protocol/patch';
import type { WorkspacePatch, WorkspaceView } from '../../app/protocol/views';
import type { Engine } from '../engine/host';
import { ownClient } from './own-client';

/** Follows the workspace as any client does. The first call's `changed` is all of it. Returns its reader. */
export async function watchWorkspace(
  engine: Engine,
  listener: (workspace: WorkspaceView, changed: WorkspacePatch) => void,
): Promise<() => WorkspaceView> {
  const client = ownClient(engine);
  // A patch may come in the same read as the answer, and so before the answer's promise settles.
  const first = client.call('workspace.watch', {});
  let workspace: WorkspaceView;
  client.onPush(async (push) => {
    if (push.type !== 'patch') return;
    await started;
    workspace = applyPatch(workspace, push.patch);
    listener(workspace, push.patch);
  });
  const started = first.then((view) => {
    workspace = view;
    listener(view, view);
  });
  await started;
  return () => workspace;
}

import { once } from 'node:events';
import type { AgentRecord } from '../../../app/agent/view';
import { Refusal } from '../../../app/refusal';
import { resolveSetting } from '../../../app/settings/resolve';
import { spawnApart } from '../../machines/spawn-apart';
import { spawnable } from '../../machines/spawnable';
import type { Context } from '../context';

const EDITORS = ['code', 'cursor', 'zed', 'subl'];

/** Opens a folder in the user's editor, which outlives us. */
export async function openInEditor({ machine, settings, sites }: Context, agent: AgentRecord): Promise<void> {
  const folder = agent.cwd;
  if (sites.filesOf(agent.machine) !== sites.here)
    throw new Refusal(`${folder} is on ${agent.machine}. Open it with your editor's own remote support.`);
  const [chosen, ...args] = resolveSetting('editor', settings.scopes).value;
  const env = await machine.environment();
  const candidates = chosen ? [chosen] : EDITORS;
  const file = (await Promise.all(candidates.map((name) => machine.which(name, env)))).find(Boolean);
  if (!file)
    throw new Refusal(`No editor was found (looked for ${candidates.join(', ')}). Set the editor command in settings.`);

  const command = spawnable(machine.platform, { file, args: [...args, folder], env });
  // Only a batch file's console is hidden: Windows would hide an editor's own window too.
  const windowsHide = command.options.windowsVerbatimArguments;
  const editor = spawnApart(command.file, command.args, { ...command.options, windowsHide, detached: true }, 'ignore');
  editor.unref();
  await once(editor, 'spawn');
}

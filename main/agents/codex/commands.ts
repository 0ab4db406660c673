import type { SlashCommand } from '../../../app/protocol/conversation';
import { listCommands, skillsIn } from '../../conversation/user-commands';
import { join } from '../../machines/paths';
import { homeFolder } from '../../machines/variable';
import type { Place } from '../adapter';
import { codexHome } from './config';

/** Those that open no dialog, and whose result shows in the conversation. */
const OWN = {
  clear: 'Start a new, empty conversation',
  init: 'Write an AGENTS.md for this project',
};

export function commands(place: Place): Promise<SlashCommand[]> {
  const { machine, cwd, env } = place;
  const home = homeFolder(machine.platform, env) ?? cwd;
  const folders = [join(cwd, '.agents'), join(cwd, '.codex'), join(home, '.agents'), codexHome(place)];
  return listCommands(OWN, ...folders.map((folder) => skillsIn(machine, join(folder, 'skills'), '$')));
}

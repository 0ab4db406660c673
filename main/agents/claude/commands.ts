import type { SlashCommand } from '../../../app/protocol/conversation';
import { commandsIn, listCommands, skillsIn } from '../../conversation/user-commands';
import type { Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { configPath } from './locations';

/** Those that open no dialog, and whose result shows in the conversation. */
const OWN = {
  clear: 'Start a new, empty conversation',
  init: 'Write a CLAUDE.md for this project',
  'security-review': 'Review the changes on this branch for security',
};

export function commands(place: Place): Promise<SlashCommand[]> {
  const { join } = pathsOf(place);
  const found = [configPath(place), join(place.cwd, '.claude')].flatMap((folder) => [
    skillsIn(place.machine, join(folder, 'skills'), '/'),
    commandsIn(place.machine, join(folder, 'commands')),
  ]);
  return listCommands(OWN, ...found);
}

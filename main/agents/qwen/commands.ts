import type { SlashCommand } from '../../../app/protocol/conversation';
import { commandsIn, listCommands, skillsIn } from '../../conversation/user-commands';
import type { Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { qwenPath } from './locations';

/** Those that open no dialog, and whose result shows in the conversation. */
const OFFERED = {
  compress: 'Compact in place',
  clear: 'Start a new, empty conversation',
  init: 'Write a QWEN.md for this project',
};
const OTHERS = `agents approval-mode auth branch btw cd compress-fast context diff directory export extensions forget
  fork goal help hooks mcp memory model new permissions plan quit recap remember rename restore resume review rewind
  settings skills stats status summarize summary tasks tools`.split(/\s+/);

export function commands(place: Place): Promise<SlashCommand[]> {
  const { join } = pathsOf(place);
  const found = [join(place.cwd, '.qwen'), qwenPath(place)].flatMap((folder) => [
    skillsIn(place.machine, join(folder, 'skills'), '/'),
    commandsIn(place.machine, join(folder, 'commands')),
  ]);
  return listCommands(OFFERED, ...found);
}

export async function commandNames(place: Place): Promise<string[]> {
  return [...OTHERS, ...(await commands(place)).map(({ name }) => name)];
}

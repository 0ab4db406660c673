import type { SlashCommand } from '../../../app/protocol/conversation';
import { listCommands, skillsIn } from '../../conversation/user-commands';
import type { Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';
import { geminiPath } from './locations';

/** Those that open no dialog, and whose result shows in the conversation. */
const OFFERED = {
  compress: 'Compact in place',
  clear: 'Start a new, empty conversation',
  init: 'Write a GEMINI.md for this project',
};

export function commands(place: Place): Promise<SlashCommand[]> {
  const { join } = pathsOf(place);
  const found = [join(place.cwd, '.gemini'), geminiPath(place)].flatMap((folder) => [
    skillsIn(place.machine, join(folder, 'skills'), '/'),
    tomlCommandsIn(place, join(folder, 'commands')),
  ]);
  return listCommands(OFFERED, ...found);
}

async function tomlCommandsIn({ machine }: Place, folder: string): Promise<SlashCommand[]> {
  const names = (await machine.list(folder)).flatMap((file) => /^(.+)\.toml$/.exec(file)?.[1] ?? []);
  return names.map((name) => ({ name, text: `/${name}`, description: '', origin: 'command' }));
}

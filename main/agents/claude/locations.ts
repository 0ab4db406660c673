import type { Place } from '../adapter';
import { homeOf, inConfigFolder, pathsOf } from '../shared/records/paths';

/** Longer folder names are cut here and given a hash. */
const MAX_FOLDER_NAME = 200;

export const configPath = inConfigFolder('CLAUDE_CONFIG_DIR', '.claude');

/** The file in which the CLI keeps its own state, and once kept its settings. */
export function statePath(place: Place): string {
  return pathsOf(place).resolve(place.cwd, place.env.CLAUDE_CONFIG_DIR || homeOf(place), '.claude.json');
}

/** Where an organisation's settings are, which override all others. */
export function managedFolder({ machine }: Place): string {
  if (machine.platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return machine.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

/** What the CLI calls the folder of the transcripts that were begun in `cwd`. */
export function projectFolderName(cwd: string): string {
  const name = cwd.replace(/[^A-Za-z0-9]/g, '-');
  if (name.length <= MAX_FOLDER_NAME) return name;
  const hash = cwd.split('').reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

export function projectFolder(place: Place, cwd = place.cwd): string {
  return configPath(place, 'projects', projectFolderName(cwd));
}

export const TRANSCRIPT_SUFFIX = '.jsonl';

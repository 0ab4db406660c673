import { z } from 'zod';
import type { Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { pathsOf } from '../shared/records/paths';
import { geminiPath } from './locations';
import { readSettingsFile } from './settings-file';

const settingsFile = z.object({
  hooksConfig: lenient(z.object({ enabled: lenient(z.boolean()) })),
  mcpServers: lenient(z.record(z.string(), z.unknown())),
  model: lenient(z.object({ compressionThreshold: lenient(z.number().positive()) })),
});

/** The user's settings, and then the project's, which override them. */
export function readSettings(place: Place): Promise<z.infer<typeof settingsFile>[]> {
  const paths = [geminiPath(place, 'settings.json'), pathsOf(place).join(place.cwd, '.gemini', 'settings.json')];
  return Promise.all(paths.map((path) => readSettingsFile(place, path, settingsFile)));
}

import { z } from 'zod';
import type { Place } from '../adapter';
import { readSettingsFile } from '../gemini/settings-file';
import { lenient } from '../shared/records/lenient';
import { pathsOf } from '../shared/records/paths';
import { qwenPath, systemPaths } from './locations';

const section = <Shape extends z.ZodRawShape>(shape: Shape) => lenient(z.looseObject(shape));
const flag = lenient(z.boolean());
const generationConfig = section({ contextWindowSize: lenient(z.number().positive()) });

const settingsFile = z.looseObject({
  disableAllHooks: flag,
  hooks: lenient(z.record(z.string(), z.unknown())),
  mcpServers: lenient(z.record(z.string(), z.unknown())),
  advanced: section({ runtimeOutputDir: lenient(z.string()) }),
  context: section({ autoCompactThreshold: lenient(z.number().positive().max(1)) }),
  general: section({ chatRecording: flag }),
  ui: section({ hideWindowTitle: flag, showStatusInTitle: flag }),
  model: section({ name: lenient(z.string()), generationConfig }),
  modelProviders: lenient(z.record(z.string(), z.array(z.looseObject({ id: z.string(), generationConfig })))),
});
export type SettingsFile = z.infer<typeof settingsFile>;

/** A setting's value in the strongest file that has one. */
export type Settings = <Value>(pick: (file: SettingsFile) => Value | undefined) => Value | undefined;

export function readSettingsAt(place: Place, path: string): Promise<SettingsFile> {
  return readSettingsFile(place, path, settingsFile);
}

export async function readSettings(place: Place, defaults = systemPaths(place).defaults): Promise<Settings> {
  const project = pathsOf(place).join(place.cwd, '.qwen', 'settings.json');
  const paths = [systemPaths(place).overrides, project, qwenPath(place, 'settings.json'), defaults];
  const files = await Promise.all(paths.map((path) => readSettingsAt(place, path)));
  return (pick) => files.map(pick).find((value) => value !== undefined);
}

export const ownShare = (settings: Settings): number | undefined =>
  settings((file) => file.context?.autoCompactThreshold);

export const runtimeFolder = (settings: Settings): string | undefined =>
  settings((file) => file.advanced?.runtimeOutputDir);

export function titleShowsState(settings: Settings): boolean {
  return !settings((file) => file.ui?.hideWindowTitle) && settings((file) => file.ui?.showStatusInTitle) !== false;
}

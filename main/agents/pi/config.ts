import { z } from 'zod';
import { parseJson } from '../../machines/json-lines';
import type { Conversation, Place } from '../adapter';
import { lenient } from '../shared/records/lenient';
import { homeOf, pathsOf } from '../shared/records/paths';

const USUAL_RESERVE = 16_384;

const settingsFile = z.object({
  compaction: lenient(z.object({ enabled: lenient(z.boolean()), reserveTokens: lenient(z.number()) })),
  sessionDir: lenient(z.string()),
});

function expand(place: Place, path: string): string {
  return pathsOf(place).resolve(
    place.cwd,
    path.replace(/^~(?=$|\/)/, () => homeOf(place)),
  );
}

export function configFolder(place: Place): string {
  return expand(place, place.env.PI_CODING_AGENT_DIR || '~/.pi/agent');
}

/** The project's settings over the user's. pi compacts by itself once less than `reserved` of the window is left. */
export async function readSettings(place: Place): Promise<{ compacts: boolean; reserved: number; sessions?: string }> {
  const { join } = pathsOf(place);
  const [project, user] = await Promise.all(
    [join(place.cwd, '.pi'), configFolder(place)].map(async (folder) => {
      const text = await place.machine.readText(join(folder, 'settings.json'));
      return settingsFile.safeParse(parseJson(text ?? '')).data;
    }),
  );
  return {
    compacts: project?.compaction?.enabled ?? user?.compaction?.enabled ?? true,
    reserved: project?.compaction?.reserveTokens ?? user?.compaction?.reserveTokens ?? USUAL_RESERVE,
    sessions: project?.sessionDir ?? user?.sessionDir,
  };
}

/** A transcript is named `TIME_ID.jsonl`, and is first written with the first reply. */
export async function findTranscript(place: Place, { id, transcript }: Conversation): Promise<string | null> {
  const { machine, env, cwd } = place;
  if (transcript && (await machine.stat(transcript))) return transcript;
  const { join } = pathsOf(place);
  const chosen = env.PI_CODING_AGENT_SESSION_DIR || (await readSettings(place)).sessions;
  const project = `--${cwd.replace(/^[/\\]/, '').replace(/[/\\:]/g, '-')}--`;
  const folder = chosen ? expand(place, chosen) : join(configFolder(place), 'sessions', project);
  const name = (await machine.list(folder)).find((each) => each.endsWith(`_${id}.jsonl`));
  return name ? join(folder, name) : null;
}

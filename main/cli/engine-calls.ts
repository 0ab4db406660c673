import { isAbsolute, resolve } from 'node:path';
import { placeOfProject } from '../../app/projects';
import type { Method, Params, Result } from '../../app/protocol/calls';
import { Refusal } from '../../app/refusal';
import { clientOn, reachEngine } from '../transport/local-client';
import { dataFolder } from '../transport/locations';

/** Makes one call to the running engine. Undefined when none runs. */
export async function callIfRunning<M extends Method>(
  method: M,
  params: Params<M>,
): Promise<{ result: Result<M> } | undefined> {
  const socket = await reachEngine(dataFolder());
  if (!socket) return undefined;
  try {
    return { result: await clientOn(socket).call(method, params) };
  } finally {
    socket.destroy();
  }
}

export async function call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  const answer = await callIfRunning(method, params);
  if (answer) return answer.result;
  throw notRunning();
}

export function notRunning(): Refusal {
  return new Refusal(`Bellows is not running on ${dataFolder()}. Start it with "bellows" or "bellows serve".`);
}

/** The engine has a working folder of its own, so a relative one is settled here. It expands `~` itself. */
export function folderParam(folder: string): string {
  return /^~($|[/\\])/.test(folder) ? folder : resolve(folder);
}

/** A folder here, or `MACHINE:FOLDER`. */
export function projectParam(project: string): string {
  return !isAbsolute(project) && placeOfProject(project).machine ? project : folderParam(project);
}

import { z } from 'zod';
import { Refusal } from '../../../app/refusal';
import { parseJson } from '../../machines/json-lines';
import type { Environment } from '../../machines/machine';
import type { Place } from '../adapter';
import { pathsOf } from '../shared/records/paths';

export const LOOPBACK = '127.0.0.1';
const ANSWER_WITHIN = 120_000;

/** `folder` is the launch's. */
export type Request =
  | { readonly type: 'port' }
  | { readonly type: 'compact' | 'interrupt'; readonly folder: string }
  | { readonly type: 'message'; readonly folder: string; readonly text: string }
  | { readonly type: 'export'; readonly id: string }
  | { readonly type: 'import'; readonly id: string; readonly text: string };

const answer = z.union([z.object({ error: z.string() }), z.object({ value: z.string() })]);

/**
 * Asks resources/hooks/opencode-client.mjs. That must run on the agent's machine, where the only runtime sure to be
 * installed is the one that the CLI is built on. `failure` is the sentence to refuse with, ahead of the cause.
 */
export async function askClient(kind: string, place: Place, request: Request, failure: string): Promise<string> {
  const { machine, hooksFolder = '' } = place;
  const file = await machine.which(kind, place.env);
  if (!file) throw new Refusal(`${failure} ${kind} is no longer installed.`);
  const args = [pathsOf(place).join(hooksFolder, 'opencode-client.mjs')];
  const env = { ...place.env, ...unproxied(place.env), BUN_BE_BUN: '1' };
  // In the project's folder, the runtime would run what that folder's config names.
  const client = machine.converse({ file, args, cwd: hooksFolder, env }, ANSWER_WITHIN);
  client.send(JSON.stringify({ ...request, cwd: place.cwd }));
  let said: z.infer<typeof answer> | undefined;
  // A version manager's shim may print lines of its own.
  for await (const line of client.lines) said ??= answer.safeParse(parseJson(line)).data;
  if (said && 'value' in said) return said.value;
  throw new Refusal(`${failure} ${said?.error ?? `${file} gave no answer.`}`);
}

/** That runtime would send even a request for loopback, password and all, to the user's proxy. */
export function unproxied(env: Environment): Environment {
  const own = env.no_proxy || env.NO_PROXY;
  if (own === '*' || !Object.keys(env).some((name) => /^(http|all)_proxy$/i.test(name))) return {};
  const hosts = own ? `${own},${LOOPBACK}` : LOOPBACK;
  return { NO_PROXY: hosts, no_proxy: hosts };
}

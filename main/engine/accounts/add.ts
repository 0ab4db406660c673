import { createHash } from 'node:crypto';
import { freeName, sameName } from '../../../app/agent/names';
import type { Params } from '../../../app/protocol/calls';
import { Refusal } from '../../../app/refusal';
import { resolveFolder } from '../../machines/folders';
import type { Environment } from '../../machines/machine';
import { basename, join } from '../../machines/paths';
import { sameVariable } from '../../machines/variable';
import type { Context } from '../context';
import { checkVariables } from '../launch/environment';
import { ownerOf, supportOf } from './place';
import type { StoredAccount } from './stored';

/** It becomes part of a folder's name, on every platform. */
const NAME = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N} @._+-]{0,38}[\p{L}\p{M}\p{N}])?$/u;

/** Where Bellows makes config folders. */
export async function accountsFolder({ machine, site }: Context): Promise<string> {
  const folder = join(site.folder, 'accounts');
  await machine.makeFolder(folder);
  return resolveFolder(machine, folder);
}

export async function addAccount(context: Context, params: Params<'accounts.add'>): Promise<StoredAccount> {
  const { machine, accounts, secrets } = context;
  const { kind } = context.kinds.find(params.kind);
  const name = params.name.trim().normalize();
  if (!NAME.test(name)) {
    throw new Refusal("An account's name is 1 to 40 letters and digits, with spaces or @ . _ + - between them.");
  }
  const { preset, env } = variablesOf(machine.platform, kind, params);
  const folder = params.folder
    ? await resolveFolder(machine, params.folder)
    : join(await accountsFolder(context), `${kind}-${name.toLowerCase().replaceAll(' ', '-')}`);

  const owner = await ownerOf(context, kind, folder);
  if (accounts.ofKind(kind).some((other) => sameName(other.name, name) || sameName(other.id, name))) {
    throw new Refusal(`A ${kind} account named "${name}" already exists. Choose another name.`);
  }
  if (owner) throw new Refusal(`${folder} belongs to the account "${owner.name}". Each needs a folder of its own.`);

  const origin = params.folder ? 'named' : 'made';
  const account = { ...identity(context, kind, folder), name, origin, preset, variables: Object.keys(env) } as const;
  secrets.set(account.id, env);
  accounts.add(account);
  await machine.makeFolder(folder);
  return account;
}

/** An account for a config folder that an agent's own variables name, so that the folder has a meter of its own. */
export function foundAccount(context: Context, kind: string, folder: string): StoredAccount {
  const taken = context.accounts.ofKind(kind).flatMap(({ id, name }) => [id, name]);
  const name = freeName(context.site.filesOf ?? (basename(folder).replace(/^\.+/, '') || kind), taken);
  return { ...identity(context, kind, folder), name, origin: 'found', preset: null, variables: [] };
}

/** The id follows from the folder, so that archived agents find their account again once it is added back. */
function identity(
  { site }: Context,
  kind: string,
  folder: string,
): Pick<StoredAccount, 'id' | 'kind' | 'machine' | 'folder'> {
  const machine = site.filesOf;
  const digest = createHash('sha256').update(machine === null ? folder : `${machine}:${folder}`);
  return { id: `${kind}-${digest.digest('hex').slice(0, 12)}`, kind, machine, folder };
}

function variablesOf(
  platform: NodeJS.Platform,
  kind: string,
  { preset: wanted, key, env = {} }: Params<'accounts.add'>,
): { preset: string | null; env: Environment } {
  const { presets, folderVariable } = supportOf(kind);
  checkVariables(env);
  if (Object.keys(env).some((name) => sameVariable(platform, name, folderVariable))) {
    throw new Refusal(`The account's folder sets ${folderVariable}. Give it as the folder, not as a variable.`);
  }
  if (wanted === undefined) {
    if (key) throw new Refusal('A key goes with a preset. Choose one, or give the key as a variable.');
    return { preset: null, env };
  }
  const preset = presets.find(({ id }) => sameName(id, wanted));
  if (!preset) {
    const remedy = presets.length > 0 ? `Choose from ${presets.map(({ id }) => id).join(', ')}` : 'Use variables';
    throw new Refusal(`${kind} has no preset "${wanted}". ${remedy}.`);
  }
  const secret = key?.trim() ?? '';
  if (!/^[!-~]+$/.test(secret))
    throw new Refusal(`${preset.title} needs an API key. Give the key alone, with no spaces.`);
  return { preset: preset.id, env: { ...env, [preset.keyVariable]: secret } };
}

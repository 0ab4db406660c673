import type { AgentRecord } from '../../../app/agent/view';
import { mapValues } from '../../../app/mcp/definition';
import { DEFAULT_ACCOUNT } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import type { AccountSupport, Place } from '../../agents/adapter';
import { adapters } from '../../agents/registry';
import type { Environment, Machine } from '../../machines/machine';
import { basename, dirname, join } from '../../machines/paths';
import { type Context, reach } from '../context';
import { agentEnvironment } from '../launch/environment';
import type { Account } from './registry';

export function supportOf(kind: string): AccountSupport {
  const { accounts, title = kind } = adapters.find((adapter) => adapter.kind === kind) ?? {};
  if (accounts) return accounts;
  const kinds = adapters.filter((adapter) => adapter.accounts).map((adapter) => adapter.kind);
  throw new Refusal(`${title} has no accounts. Choose from ${kinds.join(', ')}.`);
}

/** Where a program runs as `account`, with each of `layers` over the account's own variables. */
export async function placeAs(
  { host, machine, site, secrets }: Context,
  account: Account | undefined,
  cwd: string,
  ...layers: Environment[]
): Promise<Place> {
  const login = await machine.environment();
  const place = (inherited: Environment, ...own: Environment[]): Place => ({
    machine,
    cwd,
    dataFolder: host.home,
    hooksFolder: site.hooksFolder,
    env: agentEnvironment(machine.platform, inherited, ...own, ...layers),
  });
  if (!account || account.origin === 'default') return place(login);
  if (account.machine !== site.filesOf) {
    throw new Refusal(
      `The account "${account.name}" is on ${account.machine ?? 'this computer'}. Choose the account ${DEFAULT_ACCOUNT}, or one that was added on ${site.filesOf ?? 'this computer'}.`,
    );
  }

  const { folderVariable, loginVariables, presets } = supportOf(account.kind);
  const path = site.paths.inside(account.folder);
  const folder = { [folderVariable]: path };
  // The user set only a folder, and gets just what that would give them in their own terminal.
  if (account.origin === 'found') {
    return (await configFolder(account.kind, place(login))) === path ? place(login) : place(login, folder);
  }
  const inherited = Object.fromEntries(Object.entries(login).filter(([name]) => !loginVariables.test(name)));
  const preset = presets.find(({ id }) => id === account.preset);
  return place(inherited, preset?.env ?? {}, secrets.get(account.id), folder);
}

/** Where an agent's CLI runs, as its account and with its own variables. */
export async function placeOfAgent(context: Context, record: AgentRecord): Promise<Place> {
  const account = context.accounts.byId(record.account);
  if (!account && record.account !== record.kind) {
    throw new Refusal('Its account has been removed. Add an account with the same folder again.');
  }
  const there = await reach(context, record.machine);
  const { name, filesOf, paths } = there.site;
  const own = { ...mapValues(context.secrets.get(record.id), paths.inside) };
  // A new container has been told where that folder is mounted, which is by its one true name.
  if (account && name !== filesOf) delete own[supportOf(account.kind).folderVariable];
  return placeAs(there, account, paths.inside(record.cwd), own);
}

/** The variable that names an account's folder, with the folder that it would have there. */
export async function loginFolderOf(account: Account | undefined, place: Place): Promise<Environment> {
  return account ? { [supportOf(account.kind).folderVariable]: await configFolder(account.kind, place) } : {};
}

/** The one true name of the config folder that a CLI would use there, which need not exist yet. */
export function configFolder(kind: string, place: Place): Promise<string> {
  return trueName(place.machine, supportOf(kind).folder(place));
}

async function trueName(machine: Machine, path: string): Promise<string> {
  const parent = dirname(path);
  const real = parent === path ? path : await machine.realPath(path);
  return real ?? join(await trueName(machine, parent), basename(path));
}

/** The account that keeps its login in `folder`. */
export async function ownerOf(context: Context, kind: string, folder: string): Promise<Account | undefined> {
  const usual = await configFolder(kind, await placeAs(context, undefined, context.site.folder));
  const there = context.accounts.ofKind(kind).filter(({ machine }) => machine === context.site.filesOf);
  return there.find((account) => (account.folder ?? usual) === folder);
}

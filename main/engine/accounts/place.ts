import type { AgentRecord } from '../../../app/agent/view';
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
  const folder = { [folderVariable]: account.folder };
  // The user set only a folder, and gets just what that would give them in their own terminal.
  if (account.origin === 'found') {
    return (await configFolder(account.kind, place(login))) === account.folder ? place(login) : place(login, folder);
  }
  const inherited = Object.fromEntries(Object.entries(login).filter(([name]) => !loginVariables.test(name)));
  const preset = presets.find(({ id }) => id === account.preset);
  return place(inherited, preset?.env ?? {}, secrets.get(account.id), folder);
}

/** Where an agent's CLI runs, as its account and with its own variables. */
export async function placeOfAgent(context: Context, record: AgentRecord, cwd = record.cwd): Promise<Place> {
  const account = context.accounts.byId(record.account);
  if (!account && record.account !== record.kind) {
    throw new Refusal('Its account has been removed. Add an account with the same folder again.');
  }
  return placeAs(await reach(context, record.machine), account, cwd, context.secrets.get(record.id));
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

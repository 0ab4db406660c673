import { asOf } from '../../../app/limits/readings';
import { usedAccounts } from '../../../app/limits/used-accounts';
import { adapters } from '../../agents/registry';
import { addAccount } from '../accounts/add';
import { openLogin } from '../accounts/login';
import type { Account } from '../accounts/registry';
import { removeAccount } from '../accounts/remove';
import { accountView, accountViews } from '../accounts/views';
import { reachNamed } from '../context';
import type { Handlers, Parts } from './handler';

export function accountHandlers(parts: Parts): Handlers<'accounts' | 'limits'> {
  const { context } = parts;
  const find = ({ account, kind }: { account: string; kind?: string }): Account =>
    context.accounts.find(account, kind && context.kinds.find(kind).kind);
  return {
    'accounts.list': () => accountViews(context),
    'accounts.presets': () =>
      adapters.flatMap(({ kind, accounts }) => accounts?.presets.map(({ id, title }) => ({ id, title, kind })) ?? []),
    'accounts.add': async (params) =>
      accountView(context, await addAccount(await reachNamed(context, params.machine), params)),
    'accounts.login': async (params) => (await openLogin(parts, find(params), params.args ?? [])).view,
    'accounts.remove': async (params) => ({ kept: await removeAccount(parts, find(params)) }),
    'limits.list': () =>
      usedAccounts(
        accountViews(context),
        parts.roster.all.map(({ view }) => view),
      ).map(({ name, kind, windows }) => ({
        account: name,
        kind,
        windows: windows.map((window) => asOf(window, context.clock.now())),
      })),
  };
}

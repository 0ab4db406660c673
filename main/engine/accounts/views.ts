import type { AccountView } from '../../../app/protocol/accounts';
import type { Context } from '../context';
import type { Account } from './registry';

export function accountView(
  { limits }: Context,
  { id, name, kind, machine, folder, preset, variables }: Account,
): AccountView {
  return { id, name, kind, machine, folder, preset, variables, windows: limits.of(id) };
}

export function accountViews(context: Context): AccountView[] {
  return context.accounts.all.map((account) => accountView(context, account));
}

import type { AgentRecord } from '../../../app/agent/view';
import { projectAt } from '../../../app/projects';
import { Refusal } from '../../../app/refusal';
import { findInstallation } from '../../agents/detect';
import { adapterFor } from '../../agents/registry';
import { shell } from '../../agents/shell';
import type { Agent } from '../agent/agent';
import { reachNamed } from '../context';
import type { Parts } from '../handlers/handler';
import { accountsFolder } from './add';
import { placeAs, supportOf } from './place';
import type { Account } from './registry';

/** Only a login pane runs as an account of another kind than its own. */
export function isLoginPane(agent: Pick<AgentRecord, 'kind' | 'account'>, account: Account): boolean {
  return agent.account === account.id && agent.kind !== account.kind;
}

/** Runs the CLI's own login in a new pane, which replaces the account's last one. */
export async function openLogin(parts: Parts, account: Account, args: readonly string[]): Promise<Agent> {
  const { roster } = parts;
  const { id, name, kind, machine } = account;
  const context = await reachNamed(parts.context, machine);
  if (account.preset) throw new Refusal(`"${name}" uses a key, and needs no login. Start an agent with it.`);
  const cwd = await accountsFolder(context);
  const { file } = await findInstallation(adapterFor(kind), await placeAs(context, account, cwd), []);
  for (const old of roster.active) if (isLoginPane(old.record, account)) await roster.archive(old);
  return roster.add({
    name: { like: `login-${kind}-${name}` },
    kind: shell.kind,
    machine,
    cwd,
    project: projectAt(machine, cwd),
    account: id,
    args: [file, ...supportOf(kind).login, ...args],
    backend: null,
    env: {},
    resume: null,
    values: {},
  });
}

import { placeOfProject } from '../../../app/projects';
import type { MachineView, Route } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';
import { expandHome, homeFolder } from '../../machines/variable';
import { engineOf } from '../machines/container-engines';
import { checkImage } from '../machines/mounts';
import { sshHosts } from '../machines/ssh-hosts';
import { visit } from '../machines/visit';
import type { Handlers, Parts } from './handler';
import { projectViews } from './workspace';

export function machineHandlers({ context, roster, workspace, audience }: Parts): Handlers<'machines'> {
  const { sites, machine: here, accounts, limits, secrets } = context;

  function nameOf(typed: string): string {
    const name = sites.nameOf(typed);
    if (name === null) throw new Refusal('That is this computer. Name another machine.');
    return name;
  }

  /** The engine is stored, so that installing the other one later changes nothing. */
  async function settle(route: Route): Promise<Route> {
    if (route.type === 'ssh') {
      const home = homeFolder(here.platform, await here.environment()) ?? '~';
      return { ...route, config: route.config && expandHome(route.config, home) };
    }
    if (route.type === 'image') checkImage(route.options ?? []);
    const { engine } = await engineOf(here, route);
    return { ...route, engine };
  }

  async function tryImage(name: string, route: Route): Promise<void> {
    if (route.type !== 'image') return;
    const containers = await engineOf(here, route);
    if (!(await containers.hasImage(route.image))) await containers.pull(route.image);
    await visit({ name, route }, { here, resources: context.host.resources }, async () => undefined);
  }

  return {
    'machines.list': () => sites.views,
    async 'machines.add'(params) {
      const route = await settle(params.route);
      const name = await sites.add(params.name, route, () => tryImage(params.name, route));
      return sites.views.find((view) => view.name === name) as MachineView;
    },
    async 'machines.remove'({ machine, force }) {
      const name = nameOf(machine);
      const tenants = roster.everyone.filter(({ record }) => record.machine === name && !record.archived);
      if (tenants.length > 0 && !force) {
        const names = tenants.map(({ record }) => record.name).join(', ');
        throw new Refusal(`${name} is the machine of ${names}. Archive them first, or force it.`);
      }
      for (const agent of tenants) {
        agent.life.forsake();
        await roster.archive(agent);
      }
      for (const { id } of accounts.all.filter((account) => account.machine === name)) {
        accounts.remove(id);
        limits.forget(id);
        secrets.set(id, {});
      }
      workspace.update(({ projects, newWorktrees }) => ({
        projects: projects.filter((each) => placeOfProject(each).machine !== name),
        // They could never be taken back, and would be reported at each start.
        newWorktrees: newWorktrees.filter((each) => each.machine !== name),
      }));
      audience.patch({ projects: projectViews(workspace) });
      await sites.remove(name);
    },
    async 'machines.connect'({ machine }) {
      const name = nameOf(machine);
      const held = roster.active.filter(({ record, facts }) => record.machine === name && facts.link !== null);
      await Promise.all([sites.filesOf(name).reach(), ...held.map(({ record }) => sites.of(record).reach(record))]);
    },
    'machines.answer': ({ id, answer }) => sites.questions.answer(id, answer),
    'machines.sshHosts': () => sshHosts(here),
  };
}

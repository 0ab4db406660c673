import { placeOfProject } from '../../../app/projects';
import { type ContainerView, containerEngines, type MachineView, type Route } from '../../../app/protocol/machines';
import { Refusal } from '../../../app/refusal';
import type { Containers } from '../../machines/remote/containers';
import { homeFolder } from '../../machines/variable';
import { checkOptions } from '../machines/mounts';
import { AGENT_LABEL } from '../machines/own-container';
import { sshHosts } from '../machines/ssh-hosts';
import { containersFor } from '../machines/transport-for';
import { visit } from '../machines/visit';
import type { Handlers, Parts } from './handler';
import { projectViews } from './workspace';

export function machineHandlers({ context, roster, workspace, audience }: Parts): Handlers<'machines' | 'containers'> {
  const { sites, machine: here, accounts, limits, secrets } = context;

  function nameOf(typed: string): string {
    const name = sites.nameOf(typed);
    if (name === null) throw new Refusal('That is this computer. Name another machine.');
    return name;
  }

  async function installed(): Promise<Containers[]> {
    const found = await Promise.allSettled(containerEngines.map((engine) => containersFor(here, { engine })));
    return found.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  }

  /** With no engine named, the one that has that container. */
  async function engineOf(wish: Pick<Route & { type: 'container' }, 'engine' | 'container'>): Promise<Containers> {
    for (const containers of wish.engine ? [] : await installed()) {
      if (await containers.named(wish.container).catch(() => undefined)) return containers;
    }
    return containersFor(here, wish);
  }

  /** The engine is stored, so that installing the other one later changes nothing. */
  async function settle(route: Route): Promise<Route> {
    if (route.type === 'ssh') {
      const home = homeFolder(here.platform, await here.environment()) ?? '~';
      return { ...route, config: route.config?.replace(/^~(?=\/)/, () => home) };
    }
    if (route.type === 'image') checkOptions(route.options ?? []);
    const { engine } = await (route.type === 'image' ? containersFor(here, route) : engineOf(route));
    return { ...route, engine };
  }

  async function tryImage(name: string, route: Route): Promise<void> {
    if (route.type !== 'image') return;
    const containers = await containersFor(here, route);
    if (!(await containers.hasImage(route.image))) await containers.pull(route.image);
    await visit({ name, route }, { here, resources: context.host.resources }, async () => undefined);
  }

  async function listOf(containers: Containers): Promise<ContainerView[]> {
    return (await containers.list()).map(({ name, image, running, labels }) => {
      const agent = roster.all.find(({ record }) => record.id === labels[AGENT_LABEL])?.record.name ?? null;
      return { engine: containers.engine, name, image, running, agent };
    });
  }

  return {
    'machines.list': () => sites.views,
    async 'machines.add'(params) {
      if (here.platform === 'win32')
        throw new Refusal('Machines cannot be added on Windows yet. Run Bellows in WSL for that.');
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
      workspace.update(({ projects }) => ({
        projects: projects.filter((each) => placeOfProject(each).machine !== name),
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

    async 'containers.list'() {
      // Docker is often installed and not running, which must not hide Podman's.
      const lists = await Promise.allSettled((await installed()).map(listOf));
      const [first] = lists;
      if (first?.status === 'rejected' && lists.every(({ status }) => status === 'rejected')) throw first.reason;
      return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
    },
    async 'containers.start'(params) {
      await (await engineOf(params)).start(params.container);
      sites.hurry();
    },
    'containers.stop': async (params) => (await engineOf(params)).stop(params.container),
    'containers.logs': async (params) => (await engineOf(params)).logs(params.container),
  };
}

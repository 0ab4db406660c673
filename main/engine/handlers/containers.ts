import type { ContainerView } from '../../../app/protocol/machines';
import type { Containers } from '../../machines/remote/containers';
import { engineOf, installedEngines } from '../machines/container-engines';
import { AGENT_LABEL } from '../machines/own-container';
import type { Handlers, Parts } from './handler';

export function containerHandlers({ context: { sites, machine: here }, roster }: Parts): Handlers<'containers'> {
  async function listOf(containers: Containers): Promise<ContainerView[]> {
    return (await containers.list()).map(({ name, image, running, labels }) => {
      const agent = roster.all.find(({ record }) => record.id === labels[AGENT_LABEL])?.record.name ?? null;
      return { engine: containers.engine, name, image, running, agent };
    });
  }

  return {
    async 'containers.list'() {
      // Docker is often installed and not running, which must not hide Podman's.
      const lists = await Promise.allSettled((await installedEngines(here)).map(listOf));
      const [first] = lists;
      if (first?.status === 'rejected' && lists.every(({ status }) => status === 'rejected')) throw first.reason;
      return lists.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
    },
    async 'containers.start'(params) {
      await (await engineOf(here, params)).start(params.container);
      sites.hurry();
    },
    'containers.stop': async (params) => (await engineOf(here, params)).stop(params.container),
    'containers.logs': async (params) => (await engineOf(here, params)).logs(params.container),
  };
}

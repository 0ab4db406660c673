import { type ContainerEngine, containerEngines } from '../../../app/protocol/machines';
import type { Machine } from '../../machines/machine';
import { Containers } from '../../machines/remote/containers';

interface Wish {
  readonly engine?: ContainerEngine;
  readonly container?: string;
}

export async function installedEngines(here: Machine): Promise<Containers[]> {
  const found = await Promise.allSettled(containerEngines.map((engine) => Containers.find(here, engine)));
  return found.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
}

/** The one that is named, or else the one that has that container, or else the first that runs. */
export async function engineOf(here: Machine, { engine, container }: Wish): Promise<Containers> {
  if (engine) return Containers.find(here, engine);
  let running: Containers | undefined;
  for (const containers of await installedEngines(here)) {
    if (!(await containers.answers())) continue;
    if (container === undefined || (await containers.named(container))) return containers;
    running ??= containers;
  }
  return running ?? Containers.find(here, ...containerEngines);
}

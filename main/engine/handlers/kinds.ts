import { Refusal } from '../../../app/refusal';
import { presets } from '../../agents/custom/presets';
import { detectKinds, kindView } from '../../agents/detect';
import { checkDefinition, kindName } from '../../agents/kinds';
import type { Machine } from '../../machines/machine';
import { reachNamed } from '../context';
import { visit } from '../machines/visit';
import type { Handlers, Parts } from './handler';

export function kindHandlers({ context, roster, audience }: Parts): Handlers<'kinds'> {
  const { settings } = context;

  function store(kind: string, definition: object | null): void {
    settings.setCli(kind, definition);
    audience.patch({ kinds: context.kinds.all.map(kindView) });
    for (const agent of roster.active) agent.reconsider();
  }

  return {
    'kinds.list': () => context.kinds.all.map(kindView),
    async 'kinds.detect'({ versions, machine: typed }) {
      const name = context.sites.nameOf(typed);
      const detect = (machine: Machine): ReturnType<typeof detectKinds> =>
        detectKinds(
          machine,
          context.kinds.all.filter(({ chat }) => !chat || name === null),
          versions,
        );
      const image = context.sites.views.find((view) => view.name === name && view.route.type === 'image');
      if (image) return visit(image, { here: context.machine, resources: context.host.resources }, detect);
      return detect((await reachNamed(context, name)).machine);
    },
    'kinds.definitions': () => context.kinds.definitions,
    'kinds.define'({ name, definition: written, replace }) {
      const { kind, definition } = checkDefinition(name, written);
      if (!replace && Object.hasOwn(context.kinds.definitions, kind)) {
        throw new Refusal(`name: "${kind}" is already defined. Choose another name, or replace that one.`);
      }
      store(kind, definition);
    },
    'kinds.remove'({ name }) {
      const kind = kindName(name);
      if (!settings.hasCli(kind)) throw new Refusal(`You have defined no CLI named "${name}".`);
      const users = roster.everyone.filter(
        ({ record, facts }) => !record.archived && [record.kind, facts.carryOver?.kind].includes(kind),
      );
      if (users.length > 0 && !presets.some((preset) => preset.kind === kind)) {
        const names = users.map(({ record }) => record.name).join(', ');
        throw new Refusal(`"${kind}" is in use by ${names}. Archive them first.`);
      }
      store(kind, null);
    },
  };
}

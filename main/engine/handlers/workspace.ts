import { basename } from 'node:path';
import { placeOfProject } from '../../../app/projects';
import type { ProjectView } from '../../../app/protocol/views';
import { Refusal } from '../../../app/refusal';
import { kindView } from '../../agents/detect';
import { resolveFolder } from '../../machines/folders';
import { homeFolder } from '../../machines/variable';
import { chooseAccount } from '../accounts/choose';
import { placeAs } from '../accounts/place';
import { accountViews } from '../accounts/views';
import { reach } from '../context';
import { placeToRead } from '../machines/mounted-files';
import { projectNamed, projectOn } from '../machines/projects';
import type { Workspace } from '../storage/workspace';
import type { Handlers, Parts } from './handler';

const RECENT_CONVERSATIONS = 20;

export function projectViews(workspace: Workspace): ProjectView[] {
  return workspace.value.projects.map((project) => {
    const { machine, folder } = placeOfProject(project);
    return { folder: project, name: `${basename(folder) || folder}${machine === null ? '' : ` on ${machine}`}` };
  });
}

export function workspaceHandlers({
  context,
  roster,
  workspace,
  audience,
  browsers,
  problems,
  conductor,
}: Parts): Handlers<'workspace' | 'window' | 'conversations' | 'projects' | 'host'> {
  const { host, machine, settings } = context;
  return {
    'workspace.watch'(_params, session) {
      audience.add(session);
      return {
        agents: Object.fromEntries(roster.all.map(({ view }) => [view.id, view])),
        projects: projectViews(workspace),
        kinds: context.kinds.all.map(kindView),
        accounts: accountViews(context),
        mcpServers: context.mcp.all,
        ...conductor.board.view,
        machines: context.sites.views,
        questions: context.sites.questions.all,
        prices: settings.prices,
        settings: settings.scopes,
        shortcuts: settings.shortcuts,
        browsers: browsers.views,
        layout: workspace.value.layout,
        problems: [...problems],
        awake: audience.awake,
        host: {
          platform: machine.platform,
          version: host.version,
          home: homeFolder(machine.platform, host.env) ?? '',
          desktop: host.desktop !== undefined && session.caller === 'user',
          banner: host.env.BELLOWS_BANNER ?? null,
        },
      };
    },
    'workspace.saveLayout': ({ layout }) => workspace.update(() => ({ layout })),
    'workspace.dismissProblem'({ problem }) {
      problems.delete(problem);
      audience.patch({ problems: [...problems] });
    },
    'window.ping': () => undefined,
    'window.fault': ({ fault }) => host.log?.note(`window: ${fault}`),
    'window.report'(window, session) {
      session.window = window;
      audience.theme = window.dark ? 'dark' : 'light';
    },

    async 'conversations.recent'(params) {
      const adapter = context.kinds.find(params.kind);
      const machine = context.sites.nameOf(params.machine);
      const there = await reach(context, machine);
      const cwd = await resolveFolder(there.machine, params.cwd);
      const wish = {
        kind: adapter.kind,
        cwd,
        project: await projectOn(there, cwd),
        account: params.account,
        env: {},
      };
      const account = await chooseAccount(there, wish);
      const place = await placeToRead(context, { machine, account }, await placeAs(there, account, cwd));
      return (await adapter.recentConversations?.(place, RECENT_CONVERSATIONS)) ?? [];
    },
    'projects.find': ({ folder }) => projectNamed(context, workspace, folder),
    'projects.remove'({ folder }) {
      if (roster.active.some(({ record }) => record.project === folder)) {
        throw new Refusal(`${folder} still has agents. Archive them first.`);
      }
      workspace.update(({ projects }) => ({ projects: projects.filter((other) => other !== folder) }));
      audience.patch({ projects: projectViews(workspace) });
    },

    'host.chooseFolder': () => host.desktop?.chooseFolder() ?? null,
    'host.show'() {
      host.desktop?.show();
      return host.desktop !== undefined;
    },
    'host.address': () => browsers.address,
  };
}

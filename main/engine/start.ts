import { setTimeout as sleep } from 'node:timers/promises';
import { accountLabel, describeNews } from '../../app/limits/wording';
import { SECOND } from '../../app/quantities';
import { messageOf } from '../../app/refusal';
import { adapterFor } from '../agents/registry';
import { LocalMachine } from '../machines/local';
import { Limits } from './accounts/limits';
import { PlanAsker } from './accounts/plan-asker';
import { Accounts } from './accounts/registry';
import { accountViews } from './accounts/views';
import type { Agent } from './agent/agent';
import { Roster } from './agent/roster';
import { BrowserEdition } from './browsers/browser-edition';
import { Budgets } from './budget/budgets';
import { Audience } from './clients/audience';
import { connector } from './clients/connection';
import { Notices } from './clients/notices';
import { PlanWatch } from './compaction/plan-watch';
import type { Context } from './context';
import { ChangeWatch } from './git/change-watch';
import { Checkouts } from './git/checkouts';
import { Findings } from './git/findings';
import { clearUpWorktrees } from './git/unfinished-worktrees';
import { projectViews } from './handlers/workspace';
import type { Host, OwnEngine } from './host';
import { copyHooks, type Site } from './machines/site';
import { Sites } from './machines/sites';
import { McpServers } from './mcp/registry';
import { Conductor } from './orchestration/conductor';
import { Secrets } from './storage/secrets';
import { Settings } from './storage/settings';
import { openWorkspace } from './storage/workspace';
import { systemClock } from './system-clock';

/** A tmux server that hangs must not keep the command line waiting for good. */
const CATCH_UP_AT_MOST = 20 * SECOND;

/** Opens the data folder and resumes its agents, without waiting for them. */
export async function startEngine(host: Host): Promise<OwnEngine> {
  const machine = new LocalMachine(host.env);
  // The login shell is slow, and every launch needs it.
  void machine.environment();

  const audience = new Audience(host);
  const problems = new Set<string>();
  const report = (problem: string): void => {
    if (problems.has(problem)) return;
    problems.add(problem);
    // Its words may quote the user, so the log has only the place that reported it.
    host.log?.fault('a problem was shown', new Error());
    host.serve?.warn(problem);
    audience.patch({ problems: [...problems] });
  };
  const clock = host.clock ?? systemClock;
  const showAccounts = (): void => audience.patch({ accounts: accountViews(context) });
  const secrets = new Secrets(host, report);
  const context: Context = {
    host,
    get sites() {
      return sites;
    },
    get site() {
      return sites.here;
    },
    get machine() {
      return this.site.machine;
    },
    get hooksFolder() {
      return this.site.hooksFolder;
    },
    report,
    clock,
    settings: new Settings(host, report),
    get kinds() {
      return context.settings.kinds;
    },
    secrets,
    mcp: new McpServers(host, report, secrets),
    accounts: new Accounts(host, report, showAccounts),
    limits: new Limits(host, clock, report, {
      changed() {
        showAccounts();
        plans.reviewSoon();
        conductor.reviewSoon();
      },
      reset: (account) => asker.ask(account),
      news(id, news) {
        const account = context.accounts.byId(id);
        if (!account) return;
        const { title, body } = describeNews(accountLabel(adapterFor(account.kind).title, account), news, clock.now());
        notices.aboutAccount(title, body);
      },
    }),
    isAlone: ({ id, kind, cwd }) =>
      !roster.everyone.some(
        ({ record }) => record.id !== id && record.kind === kind && (!record.archived || record.cwd === cwd),
      ),
    theme: () => audience.theme,
  };
  const runningAt = (site?: Site): Agent[] =>
    roster.everyone.filter(({ record, facts }) => facts.process.phase !== 'exited' && sites.of(record) === site);
  const sites: Sites = new Sites(context, machine, {
    changed(site) {
      for (const agent of runningAt(site)) agent.life.linkChanged();
      audience.patch({ machines: sites.views, questions: sites.questions.all });
    },
    isNeeded: (site) => runningAt(site).length > 0,
  });
  await copyHooks(context, sites.here);
  const workspace = openWorkspace(host, report);
  const notices = new Notices(context, audience);
  const budgets = new Budgets(context, () => roster.everyone);
  const plans = new PlanWatch(context, () => roster.active);
  const asker = new PlanAsker(context, () => roster.active.map(({ view }) => view).filter(({ pid }) => pid !== null));
  const checkouts = new Checkouts(context);
  const changes = new ChangeWatch(context, checkouts);
  const findings = new Findings(context, (id) => roster.findActive(id));
  const roster: Roster = new Roster(context, workspace, {
    changed(view) {
      audience.agentChanged(view);
      asker.agentChanged(view);
      changes.agentChanged(roster.find(view.id));
      findings.agentChanged(roster.find(view.id));
      plans.reviewSoon();
    },
    notice: (agent, kind) => notices.aboutAgent(agent, kind),
    spent: ({ record }) => budgets.review(record.project),
    printed: (agent) => changes.printed(agent),
    limits({ record }, reading, live) {
      context.limits.take(record.account, reading, live);
    },
    arriving: ({ record }) => budgets.review(record.project),
    added(agent) {
      budgets.review(agent.record.project);
      asker.agentChanged(agent.view);
      changes.arrived(agent);
      audience.flush();
      const agents = { [agent.record.id]: agent.view };
      audience.patch({ projects: projectViews(workspace), settings: context.settings.scopes, agents });
    },
  });
  const browsers: BrowserEdition = new BrowserEdition(context, audience, (caller, send) => connect(caller, send));
  // The port comes first, so that `serve` resumes no agent only to end because it is taken.
  await (host.serve ? browsers.review() : browsers.review().catch((error) => report(messageOf(error))));
  const parts = { context, roster, workspace, audience, browsers, budgets, checkouts, changes, problems };
  void clearUpWorktrees(parts);
  const conductor = new Conductor(parts);
  const connect = connector({ ...parts, conductor });
  budgets.review();
  const restoredHere: Promise<void>[] = [];
  for (const agent of roster.active) {
    const restored = agent.life.restore();
    changes.arrived(agent, restored);
    if (sites.of(agent.record) === sites.here) restoredHere.push(restored);
  }
  for (const agent of roster.active) findings.agentChanged(agent);
  asker.start();

  return {
    connect,
    caughtUp: Promise.race([Promise.all(restoredHere), sleep(CATCH_UP_AT_MOST, undefined, { ref: false })]),
    command: (command, agent) => audience.push({ type: 'command', command, agent }),
    wake() {
      sites.hurry();
      for (const agent of roster.active) agent.reconsider();
    },
    async close(agents) {
      await Promise.all([browsers.close(), conductor.close()]);
      budgets.close();
      plans.close();
      findings.close();
      try {
        await sites.giveUp();
        await Promise.all([roster.close(agents), asker.close(), changes.close()]);
      } finally {
        context.limits.close();
        await sites.close();
      }
    },
  };
}

import type { LaunchPlan, LaunchRequest } from '../adapter';
import { midTurnLimit } from './auto-compact';
import { writePlugin } from './hooks';
import { logFolder } from './locations';
import { injectServers } from './mcp';

/** The options that pick or start a conversation, and whose value, if any, is the next word. */
const OPENER = /^(-[inrw]|--(attachment|connect|continue|fleet|interactive|name|resume|session-id|worktree)(=|$))/;

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { args, resume, relaunch } = request;
  const own = relaunch || resume ? withoutOpeners(args) : args;
  const logs = own.some((word) => /^--log-dir(=|$)/.test(word)) ? [] : ['--log-dir', logFolder(request)];
  const [plugin, mcp] = await Promise.all([writePlugin(request), injectServers(request)]);
  const limit = midTurnLimit(request);
  return {
    args: ['--plugin-dir', plugin, ...mcp.args, ...logs, ...(resume ? [`--resume=${resume.id}`] : []), ...own],
    env: { ...mcp.env, ...limit.env },
    midTurnAt: limit.midTurnAt,
    hooks: true,
    // No hook runs before a read, and a setting or a policy can turn them all off.
    capInterrupts: true,
    limitations: [],
  };
}

/** Copilot takes no prompt without an option, so any other word is a value, of which an option may have several. */
function withoutOpeners(args: readonly string[]): string[] {
  let dropping = false;
  return args.filter((word) => {
    if (/^--?\w[\w-]*(=|$)/.test(word)) dropping = OPENER.test(word);
    return !dropping;
  });
}

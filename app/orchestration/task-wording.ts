import { counted } from '../budget/tally';
import type { TaskView } from '../protocol/orchestration';
import type { AgentView } from '../protocol/views';
import { formatCount, formatDollars, formatSize } from '../quantities';

const TITLE_CHARS = 120;
const NAME_WORDS = 4;
const NAME_CHARS = 32;

export const TASK_COLUMNS = ['Task', 'CLI', 'State', 'Changes', 'Tokens', 'Cost'];

export function taskTitle(prompt: string): string {
  const characters = [...prompt.slice(0, TITLE_CHARS * 4).replace(/\s+/g, ' ')];
  return characters.slice(0, TITLE_CHARS).join('') + (characters.length > TITLE_CHARS ? '…' : '');
}

/** What its agent, and so its branch, is called: `fix-the-login-page`, and in a race after `codex-`. */
export function agentName({ title, kind, race }: TaskView): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['task'];
  const stem = [...words.slice(0, NAME_WORDS).join('-')].slice(0, NAME_CHARS).join('').replace(/-$/, '');
  return race === null ? stem : `${kind}-${stem}`;
}

/** The cells under `TASK_COLUMNS`. */
export function taskRow(task: TaskView, agent: AgentView | undefined): string[] {
  const cells = [`${task.number}. ${task.title}`, task.machine ? `${task.kind} on ${task.machine}` : task.kind];
  if (!agent) return [...cells, task.phase, '', '', ''];
  const { worktree, state, spend, cost } = agent;
  return [
    ...cells,
    task.phase === 'running' || state === 'working' ? state.replace('-', ' ') : task.phase,
    worktree ? `${formatCount(worktree.files, 'file')}, +${worktree.added} −${worktree.removed}` : '',
    formatSize(counted(spend)),
    cost === null ? 'no price' : formatDollars(cost),
  ];
}

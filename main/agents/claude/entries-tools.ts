import { z } from 'zod';
import type { PlanChange, Step, ToolCall } from '../../../app/conversation/entry';
import { oneLine } from '../../../app/conversation/excerpt';
import { lenient } from './lenient';

const EDITORS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];
/** The fields that say best what a call does, best first. */
const TELLING = ['command', 'pattern', 'file_path', 'notebook_path', 'url', 'query', 'subject', 'description', 'skill'];
const STATUSES: Readonly<Record<string, Step['status']>> = { in_progress: 'active', completed: 'done' };

const status = z.string().transform((name): Step['status'] => STATUSES[name] ?? 'pending');
const plans: Readonly<Record<string, z.ZodType<PlanChange>>> = {
  ExitPlanMode: z.object({ plan: z.string() }).transform(({ plan }) => ({ kind: 'document' as const, text: plan })),
  TodoWrite: z.object({ todos: z.array(z.object({ content: z.string(), status })) }).transform(({ todos }) => ({
    kind: 'list' as const,
    steps: todos.map((todo) => ({ text: todo.content, status: todo.status })),
  })),
  TaskUpdate: z
    .object({
      taskId: z.string(),
      subject: lenient(z.string()),
      status: lenient(z.union([z.literal('deleted').transform(() => 'removed' as const), status])),
    })
    .transform((task) => ({ kind: 'item' as const, id: task.taskId, text: task.subject, status: task.status })),
};

/** The result of the tool that adds an item to the to-do list. That of the tool which looks one up has a status. */
export const createdTask: z.ZodType<PlanChange> = z
  .object({ task: z.object({ id: z.string(), subject: z.string(), status: z.never().optional() }) })
  .transform(({ task }) => ({ kind: 'item' as const, id: task.id, text: task.subject, status: 'pending' as const }));

export function toolCall(id: string, name: string, input: Readonly<Record<string, unknown>>): ToolCall {
  const [telling = ''] = [...TELLING.map((field) => input[field]), ...Object.values(input)].filter(
    (value) => typeof value === 'string',
  );
  const file = input.file_path ?? input.notebook_path;
  const files = EDITORS.includes(name) && typeof file === 'string' ? [file] : [];
  const plan = Object.hasOwn(plans, name) ? plans[name]?.safeParse(input).data : undefined;
  return { kind: 'tool-call', id, name, summary: oneLine(telling), files, plan };
}

import { z } from 'zod';
import type { PlanChange, ToolCall } from '../../../app/conversation/entry';
import { lenient } from '../shared/records/lenient';
import { statusOf, todoList, toolCall } from '../shared/records/tool-call';

const EDITORS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];

const asDocument = ({ plan }: { plan: string }): PlanChange => ({ kind: 'document', text: plan });
const plans: Readonly<Record<string, z.ZodType<PlanChange | undefined>>> = {
  ExitPlanMode: z.object({ plan: z.string() }).transform(asDocument),
  TodoWrite: z.object({ todos: z.unknown() }).transform(({ todos }) => todoList(todos)),
  TaskUpdate: z
    .object({ taskId: z.string(), subject: lenient(z.string()), status: lenient(z.string().transform(statusOf)) })
    .transform((task) => ({ kind: 'item' as const, id: task.taskId, text: task.subject, status: task.status })),
};

/** What a tool's result says of the plan. */
export const planResult: z.ZodType<PlanChange> = z.union([
  // An item was added to the to-do list. The result of the tool that looks one up has a status.
  z
    .object({ task: z.object({ id: z.string(), subject: z.string(), status: z.never().optional() }) })
    .transform(({ task }) => ({ kind: 'item' as const, id: task.id, text: task.subject, status: 'pending' as const })),
  // A plan as it was approved, with the user's own changes.
  z.object({ plan: z.string(), isAgent: z.boolean() }).transform(asDocument),
]);

export function callOf(id: string, name: string, input: Readonly<Record<string, unknown>>): ToolCall {
  const changed = EDITORS.includes(name) ? [input.file_path ?? input.notebook_path] : [];
  return toolCall(
    id,
    name,
    input,
    changed,
    Object.hasOwn(plans, name) ? plans[name]?.safeParse(input).data : undefined,
  );
}

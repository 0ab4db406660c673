import { z } from 'zod';
import type { PlanChange, Step, ToolCall, ToolResult } from '../../../app/conversation/entry';
import { oneLine } from '../../../app/conversation/excerpt';
import { lenient } from '../claude/lenient';

const EDITORS = ['write_file', 'replace', 'edit'];
/** The fields that say best what a call does, best first. */
const TELLING = ['command', 'pattern', 'file_path', 'url', 'query', 'description'];
const STATUSES: Readonly<Record<string, Step['status']>> = { in_progress: 'active', completed: 'done' };

const fields = z.record(z.string(), z.unknown()).catch({});
const todoList = z.object({
  todos: z.array(z.object({ content: lenient(z.string()), description: lenient(z.string()), status: z.string() })),
});

export const functionCall = z.object({ id: z.string().catch(''), name: z.string(), args: fields });
const functionResponse = z.object({ id: z.string().catch(''), response: fields });

/** A message's content in the Gemini API, which Gemini CLI and its fork Qwen Code both record. */
export const parts = z.array(
  z.object({
    text: lenient(z.string()),
    thought: lenient(z.boolean()),
    functionCall: lenient(functionCall),
    functionResponse: lenient(functionResponse),
  }),
);
export type Parts = z.infer<typeof parts>;

export function textOf(content: Parts): string {
  return content.map(({ text = '', thought }) => (thought ? '' : text)).join('');
}

export function toolCall({ id, name, args }: z.infer<typeof functionCall>): ToolCall {
  const [telling = ''] = [...TELLING.map((field) => args[field]), ...Object.values(args)].filter(
    (value) => typeof value === 'string',
  );
  const files = EDITORS.includes(name) && typeof args.file_path === 'string' ? [args.file_path] : [];
  return { kind: 'tool-call', id, name, summary: oneLine(telling), files, plan: planOf(args) };
}

/** What the dialog before a call asks. */
export function askOf(call: z.infer<typeof functionCall>): string {
  const { name, summary, files } = toolCall(call);
  if (name.startsWith('ask_user')) return 'Has a question for you';
  if (name === 'exit_plan_mode') return 'Wants you to approve its plan';
  if (name === 'run_shell_command') return `Wants to run ${summary}`;
  return files.length > 0 ? `Wants to edit ${summary}` : `Wants to use ${name}`;
}

export function toolResults(content: Parts): ToolResult[] {
  return content.flatMap(({ functionResponse }) => {
    if (!functionResponse) return [];
    const { output, error } = functionResponse.response;
    const said = error ?? output ?? '';
    const text = typeof said === 'string' ? said : JSON.stringify(said);
    return { kind: 'tool-result', id: functionResponse.id, text, failed: error !== undefined };
  });
}

function planOf(args: unknown): PlanChange | undefined {
  const steps = todoList.safeParse(args).data?.todos.map(
    ({ content, description, status }): Step => ({
      text: content ?? description ?? '',
      status: STATUSES[status] ?? 'pending',
    }),
  );
  return steps && { kind: 'list', steps };
}

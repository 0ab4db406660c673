import { z } from 'zod';
import type { ToolCall, ToolResult } from '../../../app/conversation/entry';
import { lenient } from '../shared/records/lenient';
import { todoList, toolCall } from '../shared/records/tool-call';

const EDITORS = ['write_file', 'replace', 'edit'];

const fields = z.record(z.string(), z.unknown()).catch({});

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

export function callOf({ id, name, args }: z.infer<typeof functionCall>): ToolCall {
  return toolCall(id, name, args, EDITORS.includes(name) ? [args.file_path] : [], todoList(args.todos));
}

/** What the dialog before a call asks. */
export function askOf(call: z.infer<typeof functionCall>): string {
  const { name, summary, files } = callOf(call);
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

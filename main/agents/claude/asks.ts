import { z } from 'zod';
import { type Hook, toolInput } from './payloads';

const MAX_ASK = 200;
const VERBS: Readonly<Record<string, string>> = {
  Bash: 'run',
  PowerShell: 'run',
  Edit: 'edit',
  Write: 'write',
  Read: 'read',
  WebFetch: 'fetch',
};

/** What a permission dialog or a question asks, from its hook. */
export function askOfHook({
  tool_name: tool = 'a tool',
  tool_input: input,
}: Pick<Hook, 'tool_name' | 'tool_input'>): string {
  const question = input?.questions?.[0]?.question;
  return question ? shorten(`Asks: ${question}`) : wantsTo(tool, input?.command ?? input?.file_path ?? input?.url);
}

const toolUse = z.object({
  message: z.object({
    content: z.tuple([z.object({ type: z.literal('tool_use'), name: z.string(), input: toolInput })]),
  }),
});

/** What a transcript's line would ask, if it calls a tool that needs leave. */
export function askOfLine(record: unknown): string | undefined {
  const [call] = toolUse.safeParse(record).data?.message.content ?? [];
  return call && askOfHook({ tool_name: call.name, tool_input: call.input });
}

/** The same from a `blocked` status report, such as "approve Bash: npm install". */
export function askOfReport(message: string): string {
  const [, tool, subject] = /^approve ([^:]+)(?:: (.*))?$/s.exec(message) ?? [];
  return tool ? wantsTo(tool, subject) : shorten(`Asks: ${message.replace(/^answer: /, '')}`);
}

function wantsTo(tool: string, subject: string | undefined): string {
  if (tool === 'ExitPlanMode') return 'Wants you to approve its plan';
  return shorten(subject && Object.hasOwn(VERBS, tool) ? `Wants to ${VERBS[tool]} ${subject}` : `Wants to use ${tool}`);
}

function shorten(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > MAX_ASK ? `${line.slice(0, MAX_ASK - 1)}…` : line;
}

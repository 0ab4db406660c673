import { z } from 'zod';
import { asAsk } from '../shared/records/labels';
import { type Hook, toolInput } from './payloads';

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
  return question ? asAsk(`Asks: ${question}`) : wantsTo(tool, input?.command ?? input?.file_path ?? input?.url);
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
  return tool ? wantsTo(tool, subject) : asAsk(`Asks: ${message.replace(/^answer: /, '')}`);
}

function wantsTo(tool: string, subject: string | undefined): string {
  if (tool === 'ExitPlanMode') return 'Wants you to approve its plan';
  return asAsk(subject && Object.hasOwn(VERBS, tool) ? `Wants to ${VERBS[tool]} ${subject}` : `Wants to use ${tool}`);
}

import { z } from 'zod';
import type { ToolCall } from '../../../app/conversation/entry';
import { oneLine } from '../../../app/conversation/excerpt';
import type { Fragment } from '../../conversation/reader';
import { parseJson } from '../../machines/json-lines';
import { todoList } from '../shared/records/tool-call';

const text = z.string();
const item = z.object({ id: text, status: text.default('completed') });

function call(id: string, name: string, summary: string, more?: Partial<ToolCall>): ToolCall {
  return { kind: 'tool-call', id, name, summary: oneLine(summary), files: [], ...more };
}

function result({ id, status }: z.output<typeof item>, output: string): Fragment {
  return { kind: 'tool-result', id, text: output, failed: status !== 'completed' };
}

const change = z.object({ unified_diff: text.optional(), content: text.optional(), move_path: text.nullish() });

/** By type. Codex records a tool's work once it is done, whether the model called it directly or from a script. */
export const toolItems: Readonly<Record<string, z.ZodType<Fragment[]>>> = {
  CommandExecution: item.extend({ command: z.array(text), aggregated_output: text.nullish() }).transform((run) => {
    const inShell = run.command.length === 3 && /^-(l?c|Command)$/.test(run.command[1] ?? '');
    const line = run.command.slice(inShell ? 2 : 0).join(' ');
    return [call(run.id, 'Shell', line), result(run, run.aggregated_output ?? '')];
  }),
  FileChange: item.extend({ changes: z.record(text, change) }).transform((patch) => {
    const changes = Object.entries(patch.changes);
    const files = changes.map(([path, { move_path }]) => move_path ?? path);
    const diffs = changes.map(([, { unified_diff, content }]) => unified_diff ?? content ?? '');
    return [call(patch.id, 'Edit', files.join(', '), { files }), result(patch, diffs.join('\n'))];
  }),
  McpToolCall: item
    .extend({
      server: text,
      tool: text,
      arguments: z.unknown().optional(),
      result: z.object({ content: z.array(z.object({ text: text.optional() })) }).nullish(),
    })
    .transform((use) => [
      call(use.id, `${use.server}.${use.tool}`, JSON.stringify(use.arguments ?? {})),
      result(use, use.result?.content.flatMap((part) => part.text ?? []).join('\n') ?? ''),
    ]),
  SubAgentActivity: item
    .extend({ kind: z.literal('started'), agent_path: text })
    .transform(({ id, agent_path }) => [call(id, 'Subagent', agent_path)]),
  WebSearch: item.extend({ query: text }).transform(({ id, query }) => [call(id, 'Search', query)]),
  ImageView: item.extend({ path: text }).transform(({ id, path }) => [call(id, 'View image', path)]),
  Plan: item
    .extend({ text })
    .transform((plan) => [call(plan.id, 'Plan', plan.text, { plan: { kind: 'document', text: plan.text } })]),
};

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const FIELD = new RegExp(String.raw`\b(step|status)["']?\s*:\s*(${STRING})`, 'g');

/** The steps that a call of `update_plan` spells out, as JSON or in a script, which is never run. */
function stepsIn(source: string): { content: string; status: string }[] {
  const fields = [...source.matchAll(FIELD)];
  const values = (name: string): string[] =>
    fields.flatMap(([, field, quoted = '']) =>
      field === name ? String(parseJson(quoted) ?? quoted.slice(1, -1)) : [],
    );
  const statuses = values('status');
  return values('step').map((step, index) => ({ content: step, status: statuses[index] ?? '' }));
}

/** The to-do list has no record but the model's own call. */
export const planCall: z.ZodType<Fragment[]> = z
  .object({ call_id: text, name: text, arguments: text.default(''), input: text.default('') })
  .transform((use) => {
    const scripted = use.input.lastIndexOf('tools.update_plan(');
    const steps = stepsIn(
      use.name === 'update_plan' ? use.arguments : scripted === -1 ? '' : use.input.slice(scripted),
    );
    return steps.length === 0 ? [] : [call(use.call_id, 'Plan', '', { plan: todoList(steps) })];
  });

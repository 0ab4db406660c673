import { z } from 'zod';
import type { PlanChange, Step, ToolCall } from '../../../../app/conversation/entry';
import { oneLine } from '../../../../app/conversation/excerpt';
import { lenient } from './lenient';

type Input = Readonly<Record<string, unknown>>;

/** The fields that say best what a call does, best first. */
const TELLING =
  'command pattern file_path filePath filepath notebook_path path url query subject task description skill'.split(' ');
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const STATUSES = new Map<string, Step['status'] | 'removed'>([
  ['in_progress', 'active'],
  ['completed', 'done'],
  ['done', 'done'],
  ['cancelled', 'removed'],
  ['deleted', 'removed'],
]);

/** `changed` names the files that it changes. What is no text is ignored. */
export function toolCall(
  id: string,
  name: string,
  input: Input,
  changed: readonly unknown[],
  plan?: PlanChange,
): ToolCall {
  const files = changed.filter(isText);
  const telling =
    files.join(', ') || [...TELLING.map((field) => input[field]), ...Object.values(input).flat()].find(isText);
  return { kind: 'tool-call', id, name, summary: oneLine(telling ?? ''), files, plan };
}

/** The files that a patch in OpenAI's format changes. */
export function patchedFiles(patch: unknown): string[] {
  return isText(patch) ? [...patch.matchAll(PATCHED_FILE)].flatMap(([, file]) => file ?? []) : [];
}

export function statusOf(name: string): Step['status'] | 'removed' {
  return STATUSES.get(name) ?? 'pending';
}

const text = lenient(z.string());
const todos = z.array(z.object({ content: text, description: text, title: text, status: z.string() }));

/** A whole to-do list, in any of the forms that the CLIs' tools take. */
export function todoList(items: unknown): PlanChange | undefined {
  const steps = todos.safeParse(items).data?.flatMap(({ content, description, title, status: name }): Step[] => {
    const status = statusOf(name);
    return status === 'removed' ? [] : [{ text: content ?? description ?? title ?? '', status }];
  });
  return steps && { kind: 'list', steps };
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

import { randomUUID } from 'node:crypto';
import type { Reply } from '../scripted-cli';

export const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

export const compactionItem = (): object => ({ type: 'compaction', id: newId('cmp'), encrypted_content: 'scripted' });

/** What the model says and calls in one reply. */
export function outputItems(reply: Reply): object[] {
  const calls: object[] = [];
  if (reply.run) calls.push(shellCall({ cmd: reply.run }));
  if (reply.approve) {
    calls.push(shellCall({ cmd: reply.approve, sandbox_permissions: 'require_escalated', justification: 'May I?' }));
  }
  if (reply.spawn) calls.push(spawnCall(reply.spawn));
  if (reply.mcp) calls.push(toolCall(`mcp__${reply.mcp.server}__${reply.mcp.tool}`, reply.mcp.input ?? {}));
  if (reply.text === undefined && calls.length > 0) return calls;
  const content = [{ type: 'output_text', text: reply.text ?? 'Done.', annotations: [] }];
  return [{ type: 'message', id: newId('msg'), role: 'assistant', status: 'completed', content }, ...calls];
}

const shellCall = (command: object): object => toolCall('exec_command', command);

/** Current models reach their tools from JavaScript, through the one tool `exec`. */
function toolCall(tool: string, params: object): object {
  const input = `text(await tools.${tool}(${JSON.stringify(params)}))`;
  return { type: 'custom_tool_call', id: newId('ctc'), call_id: newId('call'), name: 'exec', input };
}

function spawnCall(message: string): object {
  return {
    type: 'function_call',
    id: newId('fc'),
    call_id: newId('call'),
    namespace: 'collaboration',
    name: 'spawn_agent',
    arguments: JSON.stringify({ task_name: newId('task'), message, fork_turns: 'none' }),
  };
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectFolderName } from '../../main/agents/claude/locations';
import { replyLine } from '../unit/usage/records';

const MODELS = ['claude-opus-4-6', 'claude-opus-4-6', 'claude-sonnet-4-6', 'claude-haiku-4-5-20251001'];
const SOURCE = `export function total(rows: Row[]): number {\n  // "usage" adds up — see docs\n  return rows.reduce((sum, row) => sum + row["output_tokens"], 0);\n}\n`;
const PROSE = 'The test fails because the cache is read before it is written, so I will move the call. ';

/**
 * Writes about `bytes` of seeded Claude Code history: 90 days, 20 projects, a line for each block of a reply, tool
 * results of very uneven size, subagents and forks. Returns its totals and one transcript's path.
 */
export function writeCorpus(config: string, bytes: number) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const between = (low: number, high: number) => Math.floor(low * (high / low) ** random());
  const filled = (text: string, length: number) => text.repeat(Math.ceil(length / text.length)).slice(0, length);
  const uuid = () =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x+/g, (run) =>
      random().toString(16).slice(2).padEnd(12, '0').slice(0, run.length),
    );
  const totals = { input: 0, cacheWrite: 0, cacheRead: 0, output: 0 };
  const made = { bytes: 0, files: 0, requests: 0, transcript: '' };

  function conversation(cwd: string, sessionId: string, start: number, requests: number, isSidechain: boolean) {
    const model = MODELS[Math.floor(random() * MODELS.length)];
    let text = '';
    for (let index = 0; index < requests; index++) {
      const at = start + index * 20_000;
      const common = () => ({ parentUuid: uuid(), isSidechain, uuid: uuid(), sessionId });
      const id = `msg_01${uuid().replaceAll('-', '').slice(0, 16)}${made.requests++}`;
      const tokens = {
        input: between(1, 50),
        cacheWrite: between(100, 9000),
        cacheRead: between(2e4, 15e4),
        output: between(30, 3000),
      };
      for (const part of Object.keys(totals)) totals[part] += tokens[part];
      const blocks = [
        random() < 0.5 && {
          type: 'thinking',
          thinking: filled(PROSE, between(80, 3000)),
          signature: filled(id, between(300, 3000)),
        },
        random() < 0.6 && { type: 'text', text: filled(PROSE, between(40, 1500)) },
        {
          type: 'tool_use',
          id: `toolu_${id}`,
          name: 'Edit',
          input: { file_path: `${cwd}/a.ts`, new_string: filled(SOURCE, between(40, 4000)) },
        },
      ].filter(Boolean);
      for (const block of blocks) text += replyLine({ id, at, cwd, model, block, extra: common(), ...tokens });
      const content = filled(SOURCE, between(60, random() < 0.01 ? 400_000 : 20_000));
      const message = { role: 'user', content: [{ tool_use_id: `toolu_${id}`, type: 'tool_result', content }] };
      const timestamp = new Date(at + 500).toISOString();
      text += `${JSON.stringify({ ...common(), type: 'user', message, timestamp, toolUseResult: { stdout: content }, cwd })}\n`;
    }
    return text;
  }

  function save(path: string, text: string) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    made.bytes += Buffer.byteLength(text);
    made.files++;
  }

  while (made.bytes < bytes) {
    const cwd = `/home/user/code/project-${between(1, 21)}`;
    const folder = join(config, 'projects', projectFolderName(cwd));
    const start = Date.UTC(2026, 9, 1) + Math.floor(random() * 90 * 86_400_000);
    const id = uuid();
    const main = conversation(cwd, id, start, between(5, 800), false);
    made.transcript = join(folder, `${id}.jsonl`);
    save(made.transcript, main);
    for (let subagent = between(1, 6); subagent > 1; subagent--) {
      save(
        join(folder, id, 'subagents', `agent-${subagent}.jsonl`),
        conversation(cwd, id, start, between(5, 60), true),
      );
    }
    if (random() < 0.05) {
      const fork = uuid();
      save(
        join(folder, `${fork}.jsonl`),
        main.replaceAll(id, fork) + conversation(cwd, fork, start + 86_400_000, 20, false),
      );
    }
  }
  return { ...made, totals };
}

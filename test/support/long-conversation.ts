import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandLine } from './served-app';

const CODE = 'export const total = (order) => order.lines.reduce((sum, line) => sum + line.price, 0); // "é"\n';

/** One turn in Claude Code's format, of about 40 kB: a prompt, four tool calls and a reply. Every 50th is compacted. */
export function turnLines(turn: number): string {
  const line = (type: string, fields: object) =>
    `${JSON.stringify({ type, ...fields, timestamp: new Date().toISOString() })}\n`;
  const say = (role: string, content: unknown, fields = {}) => line(role, { ...fields, message: { role, content } });
  const reply = `Turn ${turn} is done.\n\n${'- `total` now **rounds** once, at the end\n'.repeat(1 + (turn % 5))}\n\`\`\`ts\n${CODE}\`\`\``;
  const calls = [0, 1, 2, 3].flatMap((call) => {
    const id = `call-${turn}-${call}`;
    return [
      line('api-request-blob', { blob: CODE.repeat(40) }),
      say('assistant', [
        { type: 'tool_use', id, name: call ? 'Read' : 'Edit', input: { file_path: `src/${call}.ts` } },
      ]),
      say('user', [{ type: 'tool_result', tool_use_id: id, content: `Output ${turn}.${call}:\n${CODE.repeat(55)}` }]),
    ];
  });
  const compactMetadata = { trigger: 'auto', preTokens: 150_000, postTokens: 30_000 };
  const compaction = [
    line('system', { subtype: 'compact_boundary', compactMetadata }),
    say('user', `Summary of ${turn} turns`, { isCompactSummary: true }),
  ];
  return [
    say('user', `Request ${turn}.`, { parentUuid: `end-${turn - 1}` }),
    ...calls,
    ...(turn % 50 === 0 ? compaction : []),
    say('assistant', [{ type: 'text', text: reply }]),
  ].join('');
}

/** Gives a Claude Code agent one real turn, stops it, and adds turns to its transcript until that has `megabytes`. */
export async function stopAndLengthen(app: CommandLine, home: string, agent: string, megabytes: number) {
  await app.bellows('send', agent, 'Begin');
  await app.bellows('wait', agent);
  await app.bellows('stop', agent);
  const { conversation } = (await app.agents()).find(({ name }) => name === agent);
  const projects = join(home, '.claude', 'projects');
  const path = join(projects, readdirSync(projects)[0], `${conversation}.jsonl`);
  let turns = 0;
  while (statSync(path).size < megabytes * 1e6) appendFileSync(path, turnLines(++turns));
  return { path, turns };
}

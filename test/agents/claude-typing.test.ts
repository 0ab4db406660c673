import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SUGGESTED_PROMPT } from '../support/claude/server';
import { ESCAPE, held, startClaudeSession } from '../support/claude/session';

test('awkward messages each arrive as one prompt, and T3: a suggestion neither blocks them nor is sent', async () => {
  const { engine, model, reply, prompts } = await startClaudeSession();
  writeFileSync(join(engine.project, 'notes.md'), 'Notes');
  const agent = await model.agent({ env: { CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: '1' } });
  const long = `one\n\n!two\n${'a long line '.repeat(200)}\nthree\nfour 🎉`;

  const suggestion = held();
  reply({}, { holdSuggestion: suggestion.hold });
  for (const text of [long, 'dir C:\\']) await agent.turn(text);
  suggestion.release();
  await agent.shows(SUGGESTED_PROMPT);
  for (const text of ['!touch ran', 'see @note', 'exit']) await agent.turn(text);

  expect(prompts()).toEqual([long, 'dir C:\\', ' !touch ran', 'see @note', 'exit.']);
});

test.each(['default', 'fullscreen'])(
  'in vim mode at 40×10 under a three-line status line, the %s renderer is compacted but never over a draft',
  async (tui) => {
    const statusLine = { type: 'command', command: "printf 'first\\n────────────────────────\\n❯ third'" };
    const { engine, model, reply, prompts } = await startClaudeSession({ tui, editorMode: 'vim', statusLine });
    const agent = await model.agent();
    await engine.call('terminal.resize', { agent: agent.id, cols: 40, rows: 10 });
    await agent.set('compaction.notice', '2s');
    reply({ context: 157_000 });
    await agent.send('grow\nand grow');
    await agent.until((now) => now.outlook.kind === 'announced');

    await agent.keys('half');
    await agent.shows('half');
    await agent.keys(ESCAPE);
    await agent.until(({ outlook }) => outlook.kind === 'waiting' && outlook.reason.includes('draft'));
    expect(model.requests.filter(({ kind }) => kind === 'compaction')).toEqual([]);

    // Deleting the line this way works only in normal mode, where the compaction is then typed.
    await agent.keys('dd');
    const view = await agent.until((now) => now.compactions.length > 0);
    expect(view.compactions).toMatchObject([{ trigger: 'threshold' }]);
    expect(prompts()).toEqual(['grow\nand grow']);
  },
);

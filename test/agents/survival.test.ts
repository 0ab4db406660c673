import { describe, expect, test } from 'vitest';
import { paste } from '../../main/agents/shared/screen/paste';
import { startClaude } from '../support/claude';
import { startCodex } from '../support/codex';
import { eventually, startTestEngine } from '../support/test-engine';
import { clis, held, promptsTo, requestsOf, spendIsExact, withAgent } from './shared/clis';

/** An agent under tmux, and ways to use its pane while no engine runs. */
async function withKeptAgent(start) {
  const kept = await withAgent(start);
  const { engine, model, agent } = kept;
  const tmux = (command, ...args) => engine.tmux(command, '-t', `:${agent.id}`, ...args);
  const shows = (text: string | RegExp) => eventually(() => expect(tmux('capture-pane', '-p')).toMatch(text));
  const atRest = () =>
    eventually(() => {
      expect(tmux('capture-pane', '-p')).not.toMatch(/esc to interrupt/);
      if (model.kind === 'codex') expect(tmux('display', '-p', '#{pane_title}')).toMatch(/^Ready/);
    });
  const enter = (text: string) =>
    tmux('send-keys', '-l', `${paste(`${text} `)}${model.kind === 'codex' ? '\t' : '\r'}`);
  const away = async (between: () => Promise<unknown>) => {
    let done: Promise<unknown>;
    // An engine starts again even after a failure, so that the test can clean up.
    await engine.restart(() => {
      done = between();
      return Promise.allSettled([done]);
    }, 'leave');
    await done;
  };
  const say = async (text: string, ...replies) => {
    model.script.main.push(...replies);
    enter(text);
    await shows(replies.at(-1).text);
    await atRest();
  };
  const clear = async () => {
    const title = tmux('display', '-p', '#{pane_title}');
    enter('/clear');
    await eventually(() => expect(tmux('capture-pane', '-p')).not.toContain('Reply'));
    if (model.kind === 'codex') {
      await eventually(() => expect(tmux('display', '-p', '#{pane_title}')).not.toBe(title));
      await shows('← for agents');
    }
    await atRest();
  };
  return { ...kept, tmux, shows, atRest, enter, away, say, clear };
}

describe.each(clis)('$kind', ({ kind, start }) => {
  test('a new engine catches up, unannounced, on a subagent, a compaction and three changes of conversation', async () => {
    const { engine, model, agent, turn, shows, atRest, enter, away, say, clear } = await withKeptAgent(start);
    const { conversation, pid } = await turn('/nowhere is full, please clean it', { context: 30_000 });
    expect(promptsTo(model)).toEqual(['/nowhere is full, please clean it']);
    await eventually(() => expect(engine.notices).toHaveLength(1));

    await away(async () => {
      await say('tail', { text: 'Reply one', context: 40_000 });
      await clear();
      await say('second', { text: 'Reply two', context: 50_000 });
      enter('/compact');
      await shows(/compacted/i);
      await atRest();
      await clear();
      // A result that comes before the turn's last request joins that turn, and starts none of its own.
      const subagent = held();
      model.script.subagent.push(subagent.reply);
      model.script.main.push({ spawn: 'Count', context: 21_000 }, { text: 'Reply three', context: 22_000 });
      enter('delegate');
      await shows('Reply three');
      subagent.release();
      await eventually(() => expect(requestsOf(model, 'subagent')[0].billed).toBeTruthy());
      if (kind === 'claude') await shows(/Reply three[\s\S]*Done\./);
      await atRest();
      enter(`/resume ${conversation}`);
      await shows('Reply one');
      await atRest();
      await say('back', { run: 'true', context: 41_000 }, { text: 'Reply four', context: 42_000 });
    });
    expect(await agent.idle()).toMatchObject({ pid, conversation, unread: true, context: { tokens: 42_000 } });
    expect((await agent.view()).lastReply).toBe('Reply four');
    await spendIsExact(model, agent);
    expect((await agent.view()).compactions).toMatchObject([{ trigger: 'manual' }]);

    const failure = held({ status: kind === 'claude' ? 500 : 400 });
    model.script.main.push(failure.reply);
    await agent.send('fail');
    await eventually(() => expect(promptsTo(model)).toContain('fail'));
    await away(async () => {
      failure.release();
      await shows(/fails|Scripted failure/);
      await atRest();
    });
    await agent.until((view) => view.state === 'failed');

    await away(async () => {
      model.script.main.push({ approve: 'touch asked' });
      enter('ask');
      await shows(/1\. Yes/);
    });
    await agent.until((view) => view.state === 'needs-input' && view.detail.includes('touch asked'));
    expect(engine.notices).toHaveLength(1);
  });

  test('a capped agent pauses while no engine counts, says why, and goes on when one does', async () => {
    const { model, agent, shows, enter, away } = await withKeptAgent(start);
    await agent.set('budget.tokens', '10m');
    const first = held({ run: 'true' });
    model.script.main.push(first.reply);
    await agent.send('work');
    await eventually(() => expect(promptsTo(model)).toEqual(['work']));
    await away(async () => {
      first.release();
      await shows(kind === 'claude' ? 'Bellows is not running' : 'Waiting for Bellows');
      expect(promptsTo(model)).toEqual(['work']);
    });
    await agent.idle();
    // Claude Code's turn was ended, and Codex's only held.
    if (kind === 'claude') await agent.turn('go on');
    expect(promptsTo(model)).toHaveLength(2);
    if (kind === 'codex') {
      await away(async () => {
        enter('typed meanwhile');
        await shows('Waiting for Bellows');
      });
      await eventually(() => expect(promptsTo(model).slice(2)).toEqual(['typed meanwhile']));
    }
    await spendIsExact(model, agent);
  });

  test('after a lost tmux server and a reboot it resumes its conversation with the permissions and model last chosen', async () => {
    const engine = await startTestEngine();
    const model = await engine.script(start);
    const agent = await model.agent({
      args:
        kind === 'claude' ? ['--permission-mode', 'acceptEdits', '--model', 'opus'] : ['--yolo', '-m', 'gpt-6.3-astra'],
    });
    const { conversation, pid } = await agent.turn('remember me');
    const steps = {
      claude: [
        ['\x1b[Z', 'plan mode on'],
        [`${paste('/model sonnet')}\r`, 'Switch model?'],
        ['\r', 'Set model to'],
      ],
      codex: [
        [`${paste('/model ')}\t`, 'Select Model'],
        ['2', 'Select Reasoning'],
        ['\r', 'Model changed'],
        [`${paste('/permissions ')}\t`, 'Read Only'],
        ['4', /Permission.*Read Only/],
      ],
    };
    for (const [keys, result] of steps[kind]) await agent.keys(keys).then(() => agent.shows(result));
    if (kind === 'claude') await agent.until((view) => JSON.stringify(view).includes('Sonnet'));

    engine.tmux('kill-server');
    await agent.until((view) => view.pid && view.pid !== pid && view.state === 'idle');
    await engine.restart(() => engine.tmux('kill-server'), 'leave');
    expect((await agent.turn('again')).conversation).toBe(conversation);
    const { body } = requestsOf(model, 'main').at(-1);
    expect(body).toContain('remember me');
    expect(JSON.parse(body).model).toMatch(kind === 'claude' ? /sonnet/ : 'gpt-6.2-sol');
    if (kind === 'claude') await agent.shows('plan mode on');
    else expect([...body.matchAll(/`sandbox_mode` is `([\w-]+)`/g)].at(-1)[1]).toBe('read-only');
  });
});

test("Claude Code's compaction, cancelled under a new engine, is no failure", async () => {
  const { engine, model, agent, turn } = await withAgent(startClaude);
  await turn('grow', { context: 90_000 });
  model.script.compaction.push(held().reply);
  await engine.call('compaction.request', { agent: agent.id });
  await eventually(() => expect(model.script.compaction).toEqual([]));
  await agent.until((view) => view.state === 'compacting');

  await engine.restart(undefined, 'leave');
  await agent.keys('\x1b');
  expect(await agent.until((view) => view.state === 'idle')).toMatchObject({ compactions: [], notes: [] });
});

test("a new engine counts Codex's subagent that was under way, and follows a rewind and a fork", async () => {
  const { model, agent, turn, tmux, shows, enter, away, say } = await withKeptAgent(startCodex);
  const { conversation } = await turn('one', { context: 30_000 });
  const subagent = held({ context: 70_000 });
  model.script.subagent.push(subagent.reply);
  model.script.main.push({ spawn: 'Count', context: 31_000 }, { text: 'It is on it.' });
  await agent.send('delegate');
  await agent.until((view) => view.lastReply === 'It is on it.');
  await away(async () => {
    subagent.release();
    await eventually(() => expect(requestsOf(model, 'subagent')[0]?.billed).toBeTruthy());
  });
  await agent.idle();

  await away(async () => {
    await say('undone', { text: 'Reply one', context: 60_000 });
    for (const [key, result] of [
      ['Escape', 'esc again'],
      ['Escape', 'rewind'],
      ['Enter', 'Conversation reverted'],
      ['C-c', 'Ask Codex'],
    ]) {
      tmux('send-keys', key);
      await shows(result);
    }
    await say('redone', { text: 'Reply two', context: 45_000 });
    enter('/fork');
    await shows('Fork created');
    await say('forked', { text: 'Reply three', context: 47_000 });
  });
  const view = await agent.until((now) => now.state === 'idle' && now.lastReply === 'Reply three');
  expect(view.context.tokens).toBe(47_000);
  expect(view.conversation).not.toBe(conversation);
  await spendIsExact(model, agent);
});

test("a new engine counts Codex's subagent in a conversation that the pane had left", async () => {
  const { model, agent, away } = await withKeptAgent(startCodex);
  const subagent = held({ context: 70_000 });
  model.script.subagent.push(subagent.reply);
  model.script.main.push({ spawn: 'Count', context: 31_000 }, { text: 'It is on it.' });
  await agent.send('delegate');
  const { conversation } = await agent.until((view) => view.lastReply === 'It is on it.');
  await agent.keys(`${paste('/new ')}\t`);
  await agent.until((view) => view.conversation !== conversation && view.state === 'idle');
  await away(async () => {});
  subagent.release();
  await eventually(() => expect(requestsOf(model, 'subagent')[0]?.billed).toBeTruthy());
  await spendIsExact(model, agent);
});

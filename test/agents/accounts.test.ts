import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedAccounts } from '../../main/engine/accounts/stored';
import { startClaude } from '../support/claude';
import { eventually, startTestEngine } from '../support/test-engine';

const KEY = 'sk-made-up-secret';

test("a project's account gives Claude its own folder and key, through resume and removal", async () => {
  // A key that the CLI has not been told to trust would stop it at a dialog.
  const engine = await startTestEngine(({ home }) =>
    appendFileSync(join(home, '.bash_profile'), 'export ANTHROPIC_API_KEY=sk-from-the-shell\n'),
  );
  const { call, home, project } = engine;
  const model = await engine.script(startClaude);
  const { ANTHROPIC_API_KEY: _key, ...env } = model.env;
  const added = { kind: 'claude', name: 'Work', preset: 'DeepSeek', key: ` ${KEY}\r\n`, env };
  const { id, folder } = await call('accounts.add', added);
  for (const file of ['.claude.json', '.claude/settings.json'])
    cpSync(join(home, file), join(folder, file.replace('.claude/', '')));
  await call('settings.set', { key: 'account', value: 'work', scope: { project, kind: 'claude' } });

  const agent = await engine.create({ kind: 'claude', args: model.args });
  model.script.main.push({ run: 'echo "$ANTHROPIC_AUTH_TOKEN,$ANTHROPIC_API_KEY,$CLAUDE_CONFIG_DIR" > seen' });
  const { account, conversation } = await agent.turn('hello');
  expect(account).toBe(id);
  expect(readFileSync(join(project, 'seen'), 'utf8')).toBe(`${KEY},,${folder}\n`);
  expect(JSON.stringify(await call('workspace.watch', {}))).not.toContain(KEY);
  expect(readFileSync(join(engine.dataFolder, 'accounts.json'), 'utf8')).not.toContain(KEY);
  expect(await call('conversations.recent', { kind: 'claude', cwd: project })).toMatchObject([{ id: conversation }]);
  expect(await call('conversations.recent', { kind: 'claude', cwd: project, account: 'default' })).toEqual([]);

  const remove = () => call('accounts.remove', { account: 'work' });
  await expect(remove()).rejects.toThrow('"Work" is the account of claude. Archive them first.');
  await call('agents.archive', { agent: agent.id });
  await expect(remove()).rejects.toThrow(`is the account for new claude agents in ${project}`);
  await call('settings.set', { key: 'account', value: null, scope: { project, kind: 'claude' } });
  await expect(engine.create({ kind: 'claude', resume: conversation })).rejects.toThrow('has no conversation');
  expect(await remove()).toEqual({ kept: folder });
  expect(readFileSync(join(engine.dataFolder, 'secrets.json'), 'utf8')).not.toContain(KEY);

  await expect(call('agents.restart', { agent: agent.id })).rejects.toThrow('Its account has been removed');
  await call('accounts.add', added);
  await call('agents.restart', { agent: agent.id });
  expect(await agent.idle()).toMatchObject({ account: id, conversation });
});

test("Claude's own login runs in a pane with the account's folder, and an unused account leaves nothing", async () => {
  const engine = await startTestEngine();
  const { call } = engine;
  const model = await engine.script(startClaude);
  const env = {
    BROWSER: 'true',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    HTTPS_PROXY: model.env.ANTHROPIC_BASE_URL,
  };
  const { folder } = await call('accounts.add', { kind: 'claude', name: 'me@example.com', env });
  const { id } = await call('accounts.login', { account: 'me@example.com' });
  await eventually(async () => expect(await call('terminal.text', { agent: id })).toContain('oauth/authorize'));
  await eventually(() => expect(readdirSync(folder)).toContain('.claude.json'));

  expect(await call('accounts.remove', { account: 'me@example.com' })).toEqual({ kept: null });
  expect(existsSync(folder)).toBe(false);
  expect(await call('agents.list', {})).toEqual([]);
});

test('a wrong account, name, folder or preset is refused with the remedy, and nothing is kept of it', async () => {
  const { call, create, home, dataFolder } = await startTestEngine();
  const add = (params) => call('accounts.add', { kind: 'codex', name: 'other', ...params });
  for (const name of ['mine', '.codex']) mkdirSync(join(home, name));
  symlinkSync(join(home, 'mine'), join(home, 'link'));
  await add({ name: 'work', folder: '~/mine' });
  await add({ name: 'work', kind: 'claude' });

  const refusals: [() => Promise<unknown>, string][] = [
    [() => create({ kind: 'codex', account: 'wrok' }), 'no codex account named "wrok". Choose from default, work'],
    [
      () => call('settings.set', { key: 'account', value: 'wrok', scope: { kind: 'codex' } }),
      'Choose from default, work',
    ],
    [() => create({ kind: 'shell', account: 'work' }), 'A shell agent has no account'],
    [() => create({ kind: 'codex', account: 'work', env: { CODEX_HOME: home } }), 'not the folder of "work"'],
    [() => create({ kind: 'codex', env: { CODEX_HOME: join(home, 'missing') } }), 'is not a folder'],
    [() => add({ name: ' WORK ' }), 'already exists'],
    [() => add({ name: 'Default' }), 'already exists'],
    [() => add({ name: '../up' }), 'letters and digits'],
    [() => add({ kind: 'shell' }), 'Choose from claude, codex'],
    [() => add({ folder: '~/link' }), 'belongs to the account "work"'],
    [() => add({ folder: '~/.codex' }), 'belongs to the account "default"'],
    [() => add({ folder: '~/missing' }), 'does not exist'],
    [() => add({ env: { CODEX_HOME: home } }), 'Give it as the folder'],
    [() => add({ kind: 'claude', preset: 'deepsek', key: KEY }), 'Choose from deepseek'],
    [() => add({ kind: 'claude', preset: 'deepseek' }), 'DeepSeek needs an API key'],
    [() => call('accounts.remove', { account: 'work' }), 'Add --kind'],
    [() => call('accounts.remove', { account: 'default', kind: 'codex' }), 'cannot be removed'],
  ];
  for (const [attempt, message] of refusals) await expect(attempt(), message).rejects.toThrow(message);
  expect(storedAccounts(dataFolder)).toMatchObject([{ kind: 'codex', folder: join(home, 'mine') }, { kind: 'claude' }]);
  expect(await call('accounts.remove', { account: 'work', kind: 'codex' })).toEqual({ kept: join(home, 'mine') });
});

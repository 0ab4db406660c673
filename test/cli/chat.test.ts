import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { KEY, startResponsesApi } from '../support/openai/server';
import { runBellows, serveApp } from '../support/served-app';
import { makeThrowawayHome } from '../support/throwaway-home';

test('a chat is driven from the command line, and goes on after the engine is killed in mid-turn', async () => {
  const { env: bare, project, remove } = makeThrowawayHome();
  const api = await startResponsesApi();
  const env = { ...bare, OPENAI_BASE_URL: api.address };
  let app = await serveApp(env);
  onTestFinished(async () => {
    await app.stop();
    await api.close();
    remove();
  });
  const { bellows, agents } = app;
  const start = ['new', 'openai', '--name', 'plan', '--cwd', project];
  await expect(bellows(...start)).rejects.toThrow('The chat has no API key. Set one in Settings');
  await expect(bellows('chat', 'key', KEY)).rejects.toThrow('Other programs can see a key there.');
  await expect(bellows('set', 'chat.address', `${api.address}?key=${KEY}`)).rejects.toThrow('with no key in it');
  expect(await runBellows(env, ['chat', 'key'], { input: `\ufeff${KEY}\r\n` })).toMatchObject({ code: 0 });
  await bellows('set', 'chat.address', api.address);
  expect(readFileSync(join(env.BELLOWS_HOME, 'settings.json'), 'utf8')).not.toContain(KEY);

  api.script.push({ text: 'First answer.' }, { calls: [['list', {}]] }, { hold: new Promise(() => {}) });
  await bellows(...start, '--prompt', 'First question.');
  await bellows('send', 'plan', 'Second question.');
  await expect.poll(() => api.requests).toHaveLength(3);
  const [{ conversation }] = await agents();
  await app.stop('SIGKILL');
  appendFileSync(join(env.BELLOWS_HOME, 'chats', `${conversation}.jsonl`), '{"version":1,"at":1,"type":"resp');

  app = await serveApp(env);
  await bellows('wait', 'plan');
  expect(await agents()).toMatchObject([
    { detail: expect.stringContaining('cut short'), queue: [], spend: api.billed },
  ]);
  await bellows('send', 'plan', '/retry');
  await bellows('wait', 'plan');
  expect(api.requests[3].body).toEqual(api.requests[2].body);
  await bellows('compact', 'plan');
  await bellows('wait', 'plan');
  await bellows('stop', 'plan');
  expect(await bellows('screen', 'plan')).toMatch(
    /^> First question.\s+First answer.\s+> Second question.\s+\[list.*\s+The agent ended before this turn did.\s+Noted.\s+Context compacted \(removed 2 messages/,
  );
  await bellows('restart', 'plan');
  await expect(bellows('keys', 'plan', 'x')).rejects.toThrow('plan has no terminal.');
  expect(JSON.parse(await bellows('usage', '--json')).totals).toMatchObject(api.billed);
  expect(api.rejections).toEqual([]);
});

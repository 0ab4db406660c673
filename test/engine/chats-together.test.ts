import { expect, test } from 'vitest';
import { never } from '../support/openai';
import { KEY } from '../support/openai/server';
import { makeRepository } from '../support/repository';
import { withChats } from './git/with-chats';

test('a wait never gives an older reply for a turn that was stopped, cut short or silent', async () => {
  const { api, chat, call, connect, restart } = await withChats();
  await chat('lead');
  await call('mcp.switch', { name: 'bellows', on: true, scope: {} });
  const kid = await chat('kid');
  const wait = () => connect('user', 'lead').call('peers.wait', { agent: 'kid', timeout: 60_000 });
  api.script.push({ text: 'Older.' }, { hold: never }, { text: 'Older.' }, { hold: never }, { text: '' });

  for (const end of [() => call('chat.stop', { agent: 'kid' }), () => restart()]) {
    await kid.send('Answer');
    expect(await wait()).toMatchObject({ outcome: 'finished', lastReply: 'Older.' });
    const asked = api.requests.length;
    await kid.send('Think for ever');
    await expect.poll(() => api.requests).toHaveLength(asked + 1);
    await end();
    const waited = await wait();
    expect([waited.outcome, waited.lastReply]).toEqual(['unfinished', undefined]);
  }
  await kid.send('Say nothing');
  expect(await wait()).toMatchObject({ outcome: 'finished', lastReply: null });
});

/** The author is stopped, so that whatever is passed on stays in its queue. */
async function withReviewer() {
  const engine = await withChats();
  const [author, critic] = [await engine.chat('author'), await engine.chat('critic')];
  await engine.call('agents.stop', { agent: 'author' });
  author.write({ 'a.txt': 'x' });
  const review = () => engine.call('git.review', { agent: 'author', by: { agent: 'critic' } });
  return { ...engine, author, critic, review };
}

test('a review with no reply does not pass on what the reviewer said before', async () => {
  const { api, author, critic, review, problems } = await withReviewer();
  api.script.push({ text: 'About something else.' }, { text: '' });
  await critic.turn('Hello');
  await review();
  await expect.poll(problems).toBe('The review by critic was not passed on. It gave no reply.');
  expect((await author.view()).queue).toEqual([]);
});

test('a full queue refuses a message, and a broadcast for all, but holds up no relay', async () => {
  const { call, chat } = await withChats();
  const [other, full] = [await chat('other'), await chat('full')];
  for (const agent of ['other', 'full']) await call('agents.stop', { agent });
  await Promise.all(Array.from({ length: 1000 }, () => full.send('More')));
  await expect(full.send('More')).rejects.toThrow('full has 1000 messages waiting');
  await expect(call('messages.broadcast', { agents: ['other', 'full'], text: 'All' })).rejects.toThrow('full has');
  expect((await other.view()).queue).toEqual([]);

  await call('agents.restart', { agent: 'other' });
  await other.turn('Plan');
  await call('relays.add', { from: 'other', to: 'full', rounds: 1, now: true });
  await expect.poll(async () => (await full.view()).queue.length).toBe(1001);
});

test('a review of a line too long for any patch names the files instead', async () => {
  const { api, author, review } = await withReviewer();
  author.write({ 'bundle.js': 'x'.repeat(9_000_000) });
  await review();
  await expect.poll(() => JSON.stringify(api.requests)).toMatch(/too long to paste.*bundle\.js/);
});

test('a review that a cap has paused is passed on once the cap is raised', async () => {
  const { api, call, author, critic, review } = await withReviewer();
  await critic.set('budget.tokens', '5k');
  api.script.push({ thinks: 6000, calls: [['list', {}]] }, { text: 'One flaw.' });
  await review();
  await critic.until(({ state }) => state === 'over-budget');
  await expect.poll(() => call('chat.progress', { agent: 'critic' })).toMatchObject({ unfinished: true });
  await call('budget.raise', { agent: 'critic', limit: '1m' });
  await expect
    .poll(async () => (await author.view()).queue)
    .toMatchObject([{ text: expect.stringMatching(/One flaw.$/) }]);
});

test('an agent is not warned of one that works in its own worktree', async () => {
  const { api, call, chat, create } = await withChats();
  const [lead, other] = [await chat('lead'), await chat('other')];
  const guest = await create({ kind: 'openai', cwd: lead.root });
  api.script.push({ hold: never });
  await guest.send('Review');
  await expect.poll(() => call('git.changes', { agent: guest.id, scope: 'turn' })).toMatchObject({ files: 0 });
  for (const each of [lead, other]) each.write({ 'a.txt': 'x' });
  expect((await call('git.changes', { agent: guest.id, scope: 'turn' })).files).toBe(1);
  for (const { id } of [lead, other]) await call('git.changes', { agent: id });
  expect((await lead.view()).worktree.overlaps).toEqual([{ agent: other.id, files: 1, paths: ['a.txt'] }]);
});

test("a chat in a folder that holds the data folder cannot read Bellows's secrets", async () => {
  const { api, create, home, dataFolder } = await withChats();
  for (const cwd of [home, dataFolder]) {
    const chat = await create({ kind: 'openai', cwd });
    const calls = [
      ['search', { query: 'key' }],
      ['read', { path: `${dataFolder}/secrets.json` }],
    ];
    api.script.push({ calls });
    await chat.turn('Where is my key?');
    expect(api.requests.at(-1).context.at(-1).output).toContain("not among the project's files");
  }
  expect(JSON.stringify(api.requests)).not.toContain(KEY);
});

test("a new reviewer is in its author's project, also where that is a submodule", async () => {
  const { call, chat, home, main, project } = await withChats();
  const library = makeRepository(home, `${home}/library`, { 'a.txt': 'one' });
  main.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'lib');
  (await chat('author', { cwd: `${project}/lib` })).write({ 'a.txt': 'two' });
  expect((await call('git.review', { agent: 'author', by: { kind: 'openai' } })).project).toBe(`${project}/lib`);
});

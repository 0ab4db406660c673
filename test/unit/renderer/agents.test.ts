import { expect, test } from 'vitest';
import { needsYou, nextInRound } from '../../../app/needs-you';
import { applyPatch } from '../../../app/protocol/patch';
import type { AgentView, WorkspaceView } from '../../../app/protocol/views';
import { parseEnvironment } from '../../../app/settings/environment-lines';
import {
  contextSize,
  describeCache,
  describeCompaction,
  describeWait,
  shortFolder,
  stopwatch,
} from '../../../renderer/agents/wording';

const agent = (name: string, facts: Partial<AgentView> = {}) =>
  ({
    id: name,
    name,
    state: 'idle',
    stateSince: 0,
    unread: false,
    detail: null,
    cache: null,
    context: null,
    ...facts,
  }) as AgentView;
const cache = (expiresAt: number, estimated = false) => ({ lifetime: 300_000, expiresAt, estimated });

test('blocked agents come first, then failed ones, then finished ones by cache expiry', () => {
  const agents = [
    agent('cold', { unread: true, cache: cache(50) }),
    agent('warm', { unread: true, cache: cache(900) }),
    agent('cooling', { unread: true, cache: cache(200) }),
    agent('crashed', { state: 'exited', detail: 'It exited with code 1.', stateSince: 9 }),
    agent('failed', { state: 'failed' }),
    agent('blocked', { state: 'needs-input', stateSince: 99 }),
    agent('read'),
    agent('stopped', { state: 'exited' }),
    agent('busy', { state: 'working', unread: true }),
    agent('archived', { state: 'exited', detail: 'It exited with code 1.', archived: true }),
  ];
  expect(needsYou(agents, 100).map(({ name }) => name)).toEqual([
    'blocked',
    'failed',
    'crashed',
    'cooling',
    'warm',
    'cold',
  ]);
});

test('the shortcut visits each waiting agent in turn, though finished ones leave the list', () => {
  let agents = [
    agent('blocked', { state: 'needs-input' }),
    agent('failed', { state: 'failed' }),
    agent('first', { unread: true, stateSince: 1 }),
    agent('second', { unread: true, stateSince: 2 }),
  ];
  let round = null;
  const change = (id, facts) => {
    agents = agents.map((each) => (each.id === id ? { ...each, ...facts } : each));
  };
  const press = () => {
    round = nextInRound(needsYou(agents, 0), round?.visited ?? [], round?.agent.id ?? null);
    change(round.agent.id, { unread: false });
    return round.agent.id;
  };
  expect([press(), press(), press()]).toEqual(['blocked', 'failed', 'first']);
  change('blocked', { stateSince: 5 });
  expect([press(), press(), press(), press()]).toEqual(['blocked', 'second', 'blocked', 'failed']);
  expect(nextInRound([], [], null)).toBeNull();
});

test('a finish is dated by its turn, and not by a compaction since', () => {
  expect(describeWait(agent('a', { unread: true, finishedAt: 0, stateSince: 290_000 }), 300_000)).toBe(
    'Finished 5 min ago',
  );
  expect(describeWait(agent('a', { state: 'needs-input' }), 120_000)).toBe('Needs input for 2 min');
});

test('a patch replaces and removes the agents that it names, and no other', () => {
  const before = { agents: { a: agent('a'), b: agent('b'), c: agent('c') } } as unknown as WorkspaceView;
  const after = applyPatch(before, { agents: { b: agent('renamed'), c: null } });
  expect(Object.values(after.agents).map(({ name }) => name)).toEqual(['a', 'renamed']);
  expect(after.agents.a).toBe(before.agents.a);
});

test('an estimate is marked, and an unknown size is never shown as a number', () => {
  expect(contextSize(agent('a'))).toBe('–');
  expect(contextSize(agent('a', { context: { tokens: 34_900, window: null, estimated: true, at: 0 } }))).toBe('~34K');
  expect(describeCache(agent('a', { cache: cache(120_000, true) }), 0)).toBe('Cache warm ~2 min');
  expect(describeCache(agent('a', { cache: cache(120_000) }), 120_000)).toBe('Cache cold');
  expect(describeCompaction({ at: 0, trigger: 'idle', before: 90_000, after: null })).toBe(
    'Compacted while idle, from 90K',
  );
});

test('times and folders read as a person writes them', () => {
  expect([72_000, 3_723_000, -5].map(stopwatch)).toEqual(['1:12', '1:02:03', '0:00']);
  expect(['/home/al/x', '/home/al', '/home/alice'].map((folder) => shortFolder(folder, '/home/al'))).toEqual([
    '~/x',
    '~',
    '/home/alice',
  ]);
});

test('an environment is read as people paste it, and a bad line is named without being quoted', () => {
  expect(parseEnvironment('\uFEFFA=1\r\n\r\n# note\r\nexport B = "x y"\r\nC=a=b\nD=')).toEqual({
    A: '1',
    B: 'x y',
    C: 'a=b',
    D: '',
  });
  expect(() => parseEnvironment('A=1\nsk-secret')).toThrow(
    /^Line 2 of the environment is not a variable\. Write it as NAME=value\.$/,
  );
});

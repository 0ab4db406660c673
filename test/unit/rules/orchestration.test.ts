import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { initialFacts } from '../../../app/agent/facts';
import { parsePlaces } from '../../../app/orchestration/places';
import { describeRelay, planPass } from '../../../app/orchestration/relay';
import { agentName, taskTitle } from '../../../app/orchestration/task-wording';
import { planTasks } from '../../../app/orchestration/tasks';
import { isSlashCommand } from '../../../app/queue/message-text';

const idle = {
  ...initialFacts,
  process: { phase: 'running' },
  launch: { startedAt: 1 },
  activity: { value: 'idle', at: 1 },
  box: { value: 'empty', at: 1 },
};
const replied = (at, lastReply = 'Done.') => ({
  ...idle,
  unread: true,
  lastTurnEndedAt: at,
  lastReply,
  lastOutcome: { kind: 'finished', replied: true },
});
const working = { ...idle, turn: { promptAt: 2, end: null } };
const cap = (scope) => ({ ...idle, atCap: 'cut', caps: [{ scope, limit: 1, used: 2, unpriced: null }] });

describe('a relay', () => {
  const relay = { from: 'a', to: 'b', back: true, rounds: 2, note: '/review', passed: 0, since: 5 };
  const pass = (current, a, b = idle) =>
    planPass(current, { record: { name: 'a' }, facts: a }, { record: { name: 'b' }, facts: b });

  test.each([
    ['an earlier turn', replied(5)],
    ['an interrupted turn', { ...replied(6), lastOutcome: { kind: 'interrupted', replied: false } }],
    ['a turn that said nothing', { ...replied(6), lastOutcome: { kind: 'finished', replied: false } }],
    ['a turn that a cap cut', { ...replied(6), atCap: 'cut' }],
    ['a reply with more to come', { ...replied(6), queue: [{}] }],
  ])('does not pass on %s', (_, facts) => expect(pass(relay, facts)).toBeNull());

  test('takes turns, passes each reply once, and ends after its rounds', () => {
    const facts = { a: replied(6, 'a1'), b: replied(7, 'stale') };
    const sent = [];
    for (let current = relay, at = 10; current; at++) {
      const { to, text, next } = pass(current, facts.a, facts.b);
      expect(isSlashCommand(text)).toBe(false);
      if (next) expect(pass(next, facts.a, facts.b)).toBeNull();
      sent.push([describeRelay(current, String), to, ...text.split('\n\n').slice(1)].join('|'));
      facts[to] = replied(at, `${to}${at}`);
      current = next;
    }
    expect(sent).toEqual([
      'a ⇄ b: round 1 of 2, waiting for a|b|/review|a1',
      'a ⇄ b: round 1 of 2, waiting for b|a|b10',
      'a ⇄ b: round 2 of 2, waiting for a|b|/review|a11',
      'a ⇄ b: round 2 of 2, waiting for b|a|b12',
    ]);
  });
});

describe('the task queue', () => {
  const NOW = 1_000_000;
  const interrupted = { ...idle, lastOutcome: { kind: 'interrupted' }, lastTurnEndedAt: 3 };
  const stopped = { ...idle, launch: null, process: { phase: 'exited', reason: null } };
  const task = (phase, facts?, more = {}) => ({
    project: 'p',
    account: 'x',
    race: null,
    machine: null,
    spreads: true,
    nudgedFor: 0,
    phase,
    facts,
    ...more,
  });
  const steps = (tasks, parallel = 1, limited = [], places = []) =>
    planTasks(tasks, {
      now: NOW,
      factsOf: (each) => each.facts,
      isStarting: (each) => each.starting === true,
      obstacle: ({ account }, machine) => (limited.includes(machine ?? account) ? 'Limited.' : null),
      places: () => places,
      parallel: () => parallel,
    });
  const types = (...args) => steps(...args).map(({ type }) => type);

  test.each([
    ['works', working, ['wait']],
    ['failed', { ...idle, error: { kind: 'failed', at: 3 } }, ['wait']],
    ["is at its project's cap", cap('project'), ['wait']],
    ['is at its own cap', cap('agent'), ['start']],
    ['finished', replied(3), ['mark', 'start']],
    ['was stopped', stopped, ['mark', 'start']],
    ['hit a usage limit', { ...idle, error: { kind: 'limited', at: 3 } }, ['nudge', 'wait']],
    ['was cut short by a restart', { ...idle, cutShort: true }, ['nudge', 'wait']],
    ['was cut short, and started afresh', { ...idle, cutShort: true, launch: { startedAt: 9, fresh: true } }, ['wait']],
    ['was cut short by a cap that has lifted', { ...interrupted, atCap: 'cut' }, ['nudge', 'wait']],
    ['was cut short, and has a draft', { ...idle, cutShort: true, box: { value: 'draft' } }, ['wait']],
    ['was interrupted and left alone', interrupted, ['mark', 'start']],
    ['was interrupted, and is being typed to', { ...interrupted, lastKeyAt: NOW }, ['look-again', 'wait']],
  ])('behind a task that %s', (_, facts, expected) =>
    expect(types([task('running', facts), task('waiting')])).toEqual(expected),
  );

  test.each([
    ['stopped', 'stays stopped', stopped, ['start']],
    ['stopped', 'is restarted in mid-turn', { ...idle, cutShort: true }, ['running', 'nudge', 'wait']],
    ['stopped', 'is restarted after an interrupt', interrupted, ['interrupted', 'start']],
    ['interrupted', 'is only typed to', { ...interrupted, lastKeyAt: NOW }, ['start']],
    ['interrupted', 'is sent a message', { ...interrupted, queue: [{}] }, ['running', 'wait']],
    ['interrupted', 'has finished', replied(4), ['done', 'start']],
  ])('follows a task that was %s, whose agent %s', (was, _, facts, expected) =>
    expect(steps([task(was, facts), task('waiting')]).map(({ type, phase }) => phase ?? type)).toEqual(expected),
  );

  test('tells an agent to go on once for each halt', () => {
    expect(types([task('running', { ...idle, error: { kind: 'limited', at: 3 } }, { nudgedFor: 3 })])).toEqual([]);
  });

  test('starts nothing on an account at its limit, and lets the next on another go first', () => {
    expect(types([task('waiting'), task('waiting', undefined, { account: 'y' })], 1, ['x'])).toEqual(['wait', 'start']);
  });

  test("spreads over the least busy machines, up to each one's limit across projects, and passes over one in trouble", () => {
    const tasks = [task('running', working, { project: 'q', machine: 'box' }), ...Array(5).fill(task('waiting'))];
    const places = parsePlaces("Local=1, box=3:'~/my shop' down=9");
    expect(places[1]).toEqual({ machine: 'box', limit: 3, folder: '~/my shop' });
    const chosen = (parallel) =>
      steps(tasks, parallel, ['down'], places).map(({ type, place }) => (place ? place.machine : type));
    expect(chosen(1)).toEqual([null, 'box', 'box', 'wait', 'wait']);
    expect(chosen(0)).toEqual(Array(5).fill('wait'));
    expect(steps(tasks, 0)[0].reason).toContain('paused');
    expect(() => parsePlaces('box')).toThrow('Write it as box=4');
  });

  test('stops the oldest finished agents beyond eight, but none that the user has touched', () => {
    const tasks = Array.from({ length: 11 }, (_, id) => task('done', { ...replied(3), unread: id !== 0 }, { id }));
    expect(steps(tasks).map((step) => [step.type, step.task.id])).toEqual([
      ['rest', 1],
      ['rest', 2],
    ]);
  });

  test('fills each project to its limit and no further, in order, whatever races run', () => {
    const arbitrary = fc.record({
      project: fc.constantFrom('p', 'q'),
      race: fc.constantFrom(null, null, 1),
      phase: fc.constantFrom('waiting', 'running', 'failed'),
      starting: fc.boolean(),
    });
    const property = fc.property(fc.array(arbitrary, { maxLength: 20 }), fc.nat(4), (drawn, parallel) => {
      const tasks = drawn.map((each) => task(each.phase, each.phase === 'running' ? working : undefined, each));
      const started = steps(tasks, parallel).flatMap((step) => (step.type === 'start' ? step.task : []));
      const waiting = tasks.filter((each) => each.phase === 'waiting' && !each.starting);
      const expected = ['p', 'q'].flatMap((project) => {
        const queued = (each) => each.project === project && each.race === null;
        const busy = tasks.filter((each) => queued(each) && each.phase !== 'failed' && !waiting.includes(each));
        return waiting.filter(queued).slice(0, Math.max(0, parallel - busy.length));
      });
      expect(started).toEqual(waiting.filter((each) => each.race !== null || expected.includes(each)));
    });
    fc.assert(property, { seed: 8 });
  });

  test.each([
    ['Fix the login page, and\r\nthen test it', null, 'fix-the-login-page'],
    ['--force 修复 登录', 1, 'codex-force-修复-登录'],
    ['?!', null, 'task'],
  ])('names the agent for %j', (prompt, race, name) =>
    expect(agentName({ title: taskTitle(prompt), kind: 'codex', race })).toBe(name),
  );
});

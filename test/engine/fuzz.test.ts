import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calls } from '../../app/protocol/calls';
import { adapters } from '../../main/agents/registry';
import { Sources } from '../../main/engine/launch/sources';
import { LocalMachine } from '../../main/machines/local';
import { controlParser } from '../../main/terminal/tmux/control-parser';
import { startTestEngine } from '../support/test-engine';

const seed = 10;

/** JSON made of these words gets much further into a parser than any JSON would. */
const jsonOf = (words: string[]) =>
  fc.anything({
    key: fc.constantFrom(...words),
    values: [
      fc.constantFrom(...words, null, true, '', '2027-01-04T12:00:00Z', '__proto__'),
      fc.integer(),
      fc.double({ noNaN: true }),
    ],
    maxDepth: 4,
    maxKeys: 8,
  });

test("whatever tmux's stream holds, the next whole line is read", () => {
  const line = fc.array(
    fc.oneof(fc.constantFrom('%output ', '%end ', '%1', '\\', '\\03', ' ', '\r'), fc.string({ unit: 'binary' })),
  );
  const property = fc.property(fc.array(line), (lines) => {
    const heard = [];
    const ignore = () => undefined;
    const parse = controlParser({
      output: (...output) => heard.push(output.map(String)),
      reply: ignore,
      notification: ignore,
    });
    parse(Buffer.from(`${lines.map((parts) => parts.join('')).join('\n')}\n%output %7 a\\012\n`));
    expect(heard.at(-1)).toEqual(['%7', 'a\n']);
  });
  fc.assert(property, { seed, numRuns: 500 });
});

test.each(adapters.filter(({ entries }) => entries))('no record makes the reader of $kind throw', ({ entries }) => {
  const own = entries.markers.flatMap((marker) => marker.match(/[\w.-]+/g) ?? []);
  const words = [...own, 'type', 'role', 'message', 'content', 'text', 'payload', 'data', 'id', 'timestamp', 'name'];
  const property = fc.property(jsonOf(words), (record) => {
    expect(entries.read(record)?.at ?? 0).not.toBeNaN();
  });
  fc.assert(property, { seed, numRuns: 500 });
});

test('every spool file is taken once, whatever its name and bytes, and only JSON is passed on', async () => {
  const { home } = await startTestEngine();
  const files = fc.sample(
    fc.tuple(fc.constantFrom('hook', 'status', 'tmp', ''), fc.oneof(fc.json(), fc.uint8Array())),
    { seed, numRuns: 300 },
  );
  const spool = join(home, 'spool');
  mkdirSync(join(spool, '0-folder.hook'), { recursive: true });
  for (const [index, [channel, bytes]] of files.entries()) writeFileSync(join(spool, `${index}-x.${channel}`), bytes);
  const [heard, failures] = [[], []];
  const sources = new Sources(
    new LocalMachine({}),
    { offsets: new Map(), spooled: new Set() },
    () => undefined,
    (error) => failures.push(error),
  );
  sources.spool(spool, { spooled: ({ payload }) => void heard.push(payload) });
  await sources.catchUp();
  await sources.close();
  const sound = files.filter(([channel, bytes]) => ['hook', 'status'].includes(channel) && typeof bytes === 'string');
  expect(failures).toEqual([]);
  expect(heard).toEqual(expect.arrayContaining(sound.map(([, text]) => JSON.parse(text))));
  expect(heard.length).toBeLessThan(sound.length + 5);
});

test('every call with parameters that do not fit is refused in words, and the engine goes on', async () => {
  const engine = await startTestEngine();
  const agent = await engine.create({ name: 'agent', args: ['cat'] });
  const params = jsonOf([
    'agent',
    'text',
    'name',
    'kind',
    'cwd',
    'key',
    'value',
    'scope',
    'id',
    'cols',
    'task',
    'source',
  ]);
  const methods = fc.constantFrom(...Object.keys(calls), 'constructor', '__proto__', '');
  for (const [method, given] of fc.sample(fc.tuple(methods, params), { seed, numRuns: 3000 })) {
    if (Object.hasOwn(calls, method) && calls[method].safeParse(given).success) continue;
    await expect(engine.call(method, given), method).rejects.toThrow(/^[\w. ]+: \w|^[A-Z].*\.$/);
  }
  await agent.keys('still here');
  await agent.shows('still here');
});

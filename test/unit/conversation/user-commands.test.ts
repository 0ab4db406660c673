import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from '../../../main/agents/claude/commands';
import { makePlace } from '../../support/claude/place';

test('a command, skill or folder that cannot be read hides no other', async () => {
  const place = makePlace();
  const at = (name: string) => join(place.home, '.claude', name);
  await place.machine.write(at('commands/git/push.md'), 'Push it');
  await place.machine.write(at('skills/ship/SKILL.md'), '---\ndescription: Ship it\n---');
  await place.machine.makeFolder(join(place.cwd, '.claude'));
  const loops = [...['commands/loop', 'commands/loop.md', 'skills/loop'].map(at), join(place.cwd, '.claude/skills')];
  for (const loop of loops) symlinkSync(loop, loop);
  expect((await commands(place)).filter(({ origin }) => origin !== 'cli')).toMatchObject([
    { text: '/ship', description: 'Ship it' },
    { text: '/git:push', description: 'Push it' },
  ]);
});

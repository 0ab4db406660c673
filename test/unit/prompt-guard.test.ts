import { expect, test } from 'vitest';
import { guardStart } from '../../main/agents/prompt-guard';

test.each(['/clear', '/clear\nnow', '/plugin:deploy it', '/mcp__docs__find x', 'see /tmp'])(
  '%j is typed as it is',
  (text) => {
    expect(guardStart(text, ['clear'])).toBe(text);
  },
);

test.each(['/tmp is full', '/clear/cache is big', '/src/a.ts:12 fails', '/', '!ls'])('%j is made a prompt', (text) => {
  expect(guardStart(text, ['clear'])).toBe(` ${text}`);
});

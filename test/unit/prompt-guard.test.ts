import { expect, test } from 'vitest';
import { adapterFor } from '../../main/agents/registry';
import { guardStart } from '../../main/agents/shared/screen/prompt-guard';

test.each(['/clear', '/clear\nnow', '/plugin:deploy it', '/mcp__docs__find x', 'see /tmp'])(
  '%j is typed as it is',
  (text) => {
    expect(guardStart(text, ['clear'])).toBe(text);
  },
);

test.each(['/tmp is full', '/clear/cache is big', '/src/a.ts:12 fails', '/', '!ls'])('%j is made a prompt', (text) => {
  expect(guardStart(text, ['clear'])).toBe(` ${text}`);
});

test.each([
  ['claude', '/deep-research caching'],
  ['claude', '/subtask list the tests'],
  ['codex', '/worktree'],
  ['codex', '/approve'],
])("%s's %s is typed as a command, and not sent to the model", (kind, text) => {
  expect(adapterFor(kind).typing.message(text)).toContain(`\x1b[200~${text} `);
});

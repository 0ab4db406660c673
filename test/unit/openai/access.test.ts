import { expect, test } from 'vitest';
import { accessOf } from '../../../main/agents/openai/access';

const shell = { OPENAI_API_KEY: 'shell', OPENAI_BASE_URL: 'http://127.0.0.1:1' };
const stored = { key: () => 'stored', address: 'http://127.0.0.1:2' };
const access = (own, settings = { key: () => undefined, address: '' }) =>
  accessOf({ machine: { platform: 'linux' }, env: { ...shell, ...own } }, { own, ...settings });

test("an agent's own variables outrank the settings, which outrank the login shell", () => {
  const own = { OPENAI_API_KEY: ' own\r', OPENAI_BASE_URL: 'http://127.0.0.1:3' };
  expect(access({})).toMatchObject({ key: 'shell', address: shell.OPENAI_BASE_URL });
  expect(access({}, stored)).toMatchObject({ key: 'stored', keySource: 'Settings', address: stored.address });
  expect(access(own, stored)).toMatchObject({ key: 'own', keySource: 'OPENAI_API_KEY', address: own.OPENAI_BASE_URL });
});

test('a bad variable is named, and its value is not repeated', () => {
  expect(() => access({ OPENAI_API_KEY: 'hush hush' })).toThrow(/^OPENAI_API_KEY: (?!.*hush)/);
  expect(() => access({ OPENAI_BASE_URL: 'http://me:hush@127.0.0.1' })).toThrow(/^OPENAI_BASE_URL: (?!.*hush)/);
});

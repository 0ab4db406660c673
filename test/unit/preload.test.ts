import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { preloading } from '../../main/agents/shared/launch/preload';

const place = { machine: { platform: process.platform }, env: { BELLOWS_HOOKS: resolve('resources/hooks') } };

/** What the first of `files` prints, when it is run in place of a CLI. */
function run(files: Record<string, string>, env: object) {
  const cwd = mkdtempSync(join(tmpdir(), 'bellows-preload-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries({ ...files, 'package.json': '{"type":"module"}' }))
    writeFileSync(join(cwd, name), text);
  return execFileSync(process.execPath, Object.keys(files).slice(0, 1), { cwd, env, encoding: 'utf8' }).trim();
}

test("Continue's script lets a worker thread start", () => {
  const files = {
    'cli.js': `import { Worker } from 'node:worker_threads'; new Worker('./worker.js');`,
    'worker.js': `console.log('ran')`,
  };
  expect(run(files, preloading(place, 'node', 'cn-preload.cjs', {}))).toBe('ran');
});

test.each([
  ['loads its library in another way', `import('./dist-a.js')`],
  ['lacks part of that library', 'import("./dist-a.js")'],
])('a Gemini that %s runs as it is, and its commands get neither script nor secret', (_name, load) => {
  const files = {
    'cli.js': `const { Config } = await ${load};
      console.log(JSON.stringify([new Config().getMcpServers(), Object.keys(process.env)]));`,
    'dist-a.js': `export class Config { getMcpServers() { return 'own'; } }
      export class GeminiClient {} export class HookSystem {} export const uiTelemetryService = {};`,
  };
  const servers = { web: { type: 'http', headers: { key: `\${BELLOWS_MCP_1}` } } };
  const ours = preloading(place, 'node-module', 'gemini-preload.mjs', { servers, hooks: {}, threshold: null });
  const [given, variables] = JSON.parse(run(files, { ...ours, BELLOWS_MCP_1: 'hush', GEMINI_CLI_NO_RELAUNCH: 'true' }));
  expect([given, variables.filter((name) => /^(BELLOWS|NODE)_/.test(name))]).toEqual(['own', []]);
});

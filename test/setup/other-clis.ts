import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install } from './clis';

const folder = join(__dirname, '../clis/others');
const modules = join(folder, 'node_modules');
/** The oldest Node that Kimi Code supports. The other CLIs start on Node 20. */
const KIMI_NODE = '24.15';

export default function obtainOtherClis(): void {
  install(folder);
  unpackOnce();
  if (process.versions.node.localeCompare(KIMI_NODE, 'en', { numeric: true }) < 0) {
    replaceCommand('kimi', `exec "${obtainNewerNode()}" "${join(modules, '@moonshot-ai/kimi-code/dist/main.mjs')}"`);
  }
}

function obtainNewerNode(): string {
  const prefix = join(modules, '.node');
  const node = join(prefix, 'bin/node');
  if (existsSync(node)) return node;
  try {
    execFileSync('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', `nodejs>=${KIMI_NODE}`]);
  } catch (cause) {
    const remedy = 'Run the tests on that, or install micromamba, with which they fetch it';
    throw new Error(`Kimi Code needs Node ${KIMI_NODE} or later. ${remedy}.`, { cause });
  }
  return node;
}

/** Left to themselves, these two would unpack hundreds of megabytes into each test's home. */
function unpackOnce(): void {
  const home = join(modules, '.unpacked');
  const grok = join(home, '.grok/bin/grok');
  const copilot = join(modules, `@github/copilot-${process.platform}-${process.arch}/copilot`);
  const run = (file: string, ...args: string[]) => execFileSync(file, [...args, '--version'], { env: { HOME: home } });
  mkdirSync(home, { recursive: true });
  if (!existsSync(grok)) run(process.execPath, join(modules, '@xai-official/grok/bin/grok'));
  replaceCommand('grok', `GROK_MANAGED_BY_NPM=1 exec "${grok}"`);
  replaceCommand('copilot', `COPILOT_PKG_CACHE_HOME="${home}" exec "${copilot}"`);
  run(join(modules, '.bin/copilot'));
}

function replaceCommand(name: string, line: string): void {
  const command = join(modules, '.bin', name);
  writeFileSync(`${command}.new`, `#!/bin/sh\n${line} "$@"\n`, { mode: 0o755 });
  renameSync(`${command}.new`, command);
}

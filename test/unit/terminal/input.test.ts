import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../../app/quantities';
import { detachKeyFinder } from '../../../main/terminal/detach-key';
import { hasKeyPress } from '../../../main/terminal/escapes';
import { storePastedFile } from '../../../main/terminal/pasted-files';
import { SharedSize } from '../../../main/terminal/shared-size';
import { quotePath } from '../../../renderer/terminal/pasted-text';

test('the detach key is text inside a paste, wherever the input is split', () => {
  const input = 'a\x1b[200~\x1c\x1b[201~b\x1c';
  for (let cut = 0; cut < input.length; cut++) {
    const find = detachKeyFinder();
    expect([find(input.slice(0, cut)), cut + find(input.slice(cut))]).toEqual([-1, input.length - 1]);
  }
});

test("a terminal's reports of focus, movement and the wheel are not keys, in either mouse encoding", () => {
  expect(['\x1b[I\x1b[O', '\x1b[<35;4;5M', '\x1b[MC!!', '\x1b[M`!!'].filter(hasKeyPress)).toEqual([]);
  expect(['\x1b[Ia', '\x1b[<0;4;5M', '\x1b[M !!', '\x1b'].every(hasKeyPress)).toBe(true);
});

test('the client that last typed or focused decides the size, until it leaves', () => {
  const applied: number[] = [];
  const size = new SharedSize<string>(({ cols }) => applied.push(cols));
  size.ask('desk', { cols: 100, rows: 9 });
  size.ask('phone', { cols: 40, rows: 9 });
  size.prefer('script');
  size.prefer('desk');
  expect(applied).toEqual([100]);
  size.prefer('phone');
  size.ask('desk', { cols: 120, rows: 9 });
  size.leave('phone');
  size.leave('desk');
  expect(applied).toEqual([100, 40, 120]);
});

test('a shell reads any quoted path back as it was', () => {
  const paths = fc.sample(fc.string(), { seed: 4, numRuns: 200 }).map((name) => `/${name}`);
  const words = paths.map((path) => quotePath(path, 'linux')).join(' ');
  expect(execFileSync('sh', ['-c', `printf '%s\\n' ${words}`], { encoding: 'utf8' })).toBe(`${paths.join('\n')}\n`);
  expect(quotePath('C:\\My files\\a.png', 'win32')).toBe('"C:\\My files\\a.png"');
});

test('a pasted file is stored owner-only inside its folder whatever its name, and goes after a week', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pasted'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const store = (name: string, day = 1) => storePastedFile(folder, name, Buffer.from(name), day * DAY);
  const names = ['../up.png', '..', '', "it's 写真.png", `${'🚀x'.repeat(200)}.png`];
  const paths = await Promise.all(names.map((name) => store(name)));
  expect(paths.map((path) => basename(path))).toEqual([
    '.._up.png',
    'file',
    'file',
    'it_s_写真.png',
    `${'_x'.repeat(28)}.png`,
  ]);
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(names);
  for (const path of paths) expect([dirname(dirname(path)), statSync(path).mode & 0o777]).toEqual([folder, 0o600]);
  const recent = await store('recent', 7);
  await store('new', 9);
  expect([...paths, recent].filter(existsSync)).toEqual([recent]);
});

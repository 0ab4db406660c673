import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { describeFault, FAULT } from '../../app/fault';
import { MAX_LOG_BYTES, RunLog } from '../../main/run-log';

function openLog() {
  const home = mkdtempSync(join(tmpdir(), 'bellows-log-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  return { home, log: new RunLog(home, 'serve') };
}

test('an error is logged by its class, its code and its place', () => {
  const { log } = openLog();
  log.fault('reading', Object.assign(new RangeError("open '/private'"), { code: 'ENOENT' }));
  expect(readFileSync(log.path, 'utf8')).toMatch(/^\S+Z serve \d+ reading: RangeError ENOENT at run-log\.test\.ts:\d+/);
});

test('nothing that an error quotes is logged, even text that looks like a stack', () => {
  const quoted = fc.tuple(fc.string(), fc.constantFrom('secret', `\n    at f (${__dirname}/secret.js:1:1)\n`));
  fc.assert(
    fc.property(quoted, (parts) => {
      const text = parts.join('');
      const error = Object.assign(new Error(text, { cause: new Error(text) }), { name: 'secret', code: text });
      for (const thrown of [error, text, { message: text }]) {
        expect(describeFault(thrown, __dirname)).toMatch(FAULT);
        expect(describeFault(thrown, __dirname)).not.toContain('secret');
      }
    }),
    { seed: 1 },
  );
});

test('the log rotates into one older file, both for their owner alone, and leaves out a repeat', () => {
  const { home, log } = openLog();
  for (let line = 0; line < 1600; line++) log.note(`${'.'.repeat(1000)} ${line >> 1}`);
  expect(readdirSync(home)).toEqual(['bellows.log', 'bellows.log.old']);
  for (const path of [log.path, `${log.path}.old`]) {
    expect(statSync(path).size).toBeLessThan(MAX_LOG_BYTES + 1100);
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
  }
  expect(readFileSync(log.path, 'utf8')).toMatch(/ 798\n.* 799\n$/);
});

test.runIf(existsSync('/dev/full'))('a full disk costs a line, and the log goes on afterwards', () => {
  const { log } = openLog();
  symlinkSync('/dev/full', log.path);
  log.note('lost');
  rmSync(log.path);
  log.note('kept');
  expect(readFileSync(log.path, 'utf8')).toMatch(/^\S+ serve \d+ kept\n$/);
});

#!/usr/bin/env node
// A small line-editing CLI that Bellows knows nothing about. It logs its arguments and each line that it is sent.
const { appendFileSync } = require('node:fs');

const log = (entry) => appendFileSync('heard.jsonl', `${JSON.stringify(entry)}\n`);
const write = (text) => process.stdout.write(text.replaceAll('\n', '\r\n'));
let line = '';
let asking = false;
let pasting = false;

function answer(sent) {
  log({ line: sent });
  const [word, argument] = sent.split(' ');
  asking = word === 'ask';
  if (asking) return write('\nDelete everything? [Enter]');
  if (word === 'quit') {
    // It ends on the terminal's answer, since tmux may not read the last words of a program that has ended.
    process.stdin.removeAllListeners('data').once('data', () => process.exit(0));
    return write(`\nTo go on: unknown-cli.cjs --resume ${argument}\n\x1b[5n`);
  }
  const size = word === '/shrink' ? '9k' : word === 'grow' && argument;
  write(`\n${size ? `context: ${size} tokens` : 'Noted.'}\n> `);
}

log({ args: process.argv.slice(2) });
process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (data) => {
  for (const [key] of data.matchAll(/\x1b\[20[01]~|./gsu)) {
    if (key.startsWith('\x1b[')) pasting = key.endsWith('0~');
    else if (!pasting && /[\r\n]/.test(key)) {
      answer(asking ? 'APPROVED' : line);
      line = '';
    } else if (!asking) {
      line += key;
      write(key);
    }
  }
});
write(`${process.argv.includes('--paste') ? '\x1b[?2004h' : ''}> `);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatArguments,
  opensLocalConversation,
  parseArguments,
  relaunched,
} from '../../../main/agents/codex/arguments';

const parse = (line: string) => parseArguments(line.split(' '));

test.each([
  ['-m resume fix', '-m resume fix +'],
  ['-c a=1 resume --last', 'resume -c a=1 --last +'],
  ['--search -- -dashed', '--search + -- -dashed'],
])('a first launch keeps "%s", with our options where Codex reads them', (given, launched) => {
  expect(formatArguments(parse(given), ['+']).join(' ')).toBe(launched);
});

test.each([
  ['-m gpt fix', '-m gpt'],
  ['resume --last --search', '--search'],
  ['-pwork fork 0199 again --sandbox=read-only', '-pwork --sandbox=read-only'],
  ['-i a.png b.png --worktree --add-dir lib -- -dashed', '--add-dir lib'],
  ['--config=a=b=c -a never', '--config=a=b=c -a never'],
])('a restart of "%s" keeps the options, and neither picks nor prompts again', (given, kept) => {
  expect(formatArguments(relaunched(parse(given), 'ID'), []).join(' ')).toBe(`resume ID ${kept}`);
  expect(formatArguments(relaunched(parse(given), null), []).join(' ')).toBe(kept);
});

test.each(['exec hello', 'login', '--remote ws://host', '--cloud'])('"%s" opens no local conversation', (given) => {
  expect(opensLocalConversation(parse(given))).toBe(false);
});

test('no word is lost or made up', () => {
  const word = fc.oneof(fc.constantFrom('-c', '-i', '--', '-', 'resume', '--model=x', '--last'), fc.string());
  const property = fc.property(fc.array(word), (words) => {
    expect(formatArguments(parseArguments(words), []).sort()).toEqual([...words].sort());
  });
  fc.assert(property, { seed: 1 });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { definitionOf, expanded, targetOf } from '../../app/mcp/definition';
import { underParents } from '../../app/mcp/family';
import { hidden, restored } from '../../app/mcp/hiding';
import { serverSwitch } from '../../app/mcp/in-force';
import { withSwitch } from '../../app/mcp/switches';
import { splitWords } from '../../app/settings/words';

const seeded = { seed: 8, numRuns: 300 };
const typed = (line: string) => definitionOf(line.startsWith('http') ? line : splitWords(line), '');

test.each([
  ['https://x.dev/mcp?apiKey=abc&mode=read', 'https://x.dev/mcp?apiKey=•••&mode=read'],
  ['https://me:pw@x.dev/mcp', 'https://•••@x.dev/mcp'],
  ['https://x.dev/s/Zm9vYmFyYmF6cXV4MTIzNDU2/mcp', 'https://x.dev/s/•••/mcp'],
  ['https://x.dev/3f2b8c1e-0a4d-4e6f-9b7a-1c2d3e4f5a6b', 'https://x.dev/•••'],
  ['https://x.dev/mcp?project_ref=abcdefghijklmnopqrst&read_only=true', null],
  ['npx -y @modelcontextprotocol/server-sequential-thinking@2025.7.1', null],
  ['run --api-key abc --token=def --port 80', 'run --api-key ••• --token=••• --port 80'],
  ['run --header "Authorization: Bearer abc"', 'run --header "Authorization: Bearer •••"'],
  ['docker run -e GITHUB_TOKEN=abc -e GITHUB_TOKEN image', 'docker run -e GITHUB_TOKEN=••• -e GITHUB_TOKEN image'],
  [`run --token \${T} --header "Authorization: Bearer \${T}"`, null],
])('%s is shown as %s, and an edit that leaves it alone keeps it', (line, shown) => {
  expect(targetOf(hidden(typed(line)))).toBe(shown ?? line);
  expect(restored(typed(shown ?? line), typed(line))).toEqual(typed(line));
});

test('any command comes back from the form as it was', () => {
  const word = fc.oneof(
    fc.string(),
    fc.constantFrom('--key', '--token', 'key=a', 'key=b', 'a1'.repeat(12), 'b2'.repeat(12)),
  );
  fc.assert(
    fc.property(fc.array(word), (args) => {
      const stored = { type: 'stdio', command: 'run', args, env: {} };
      expect(restored(typed(targetOf(hidden(stored))), stored)).toEqual(stored);
    }),
    seeded,
  );
});

test("references are filled in, but for an argument's to the server's own secret", () => {
  const definition = definitionOf([`\${A}`, `\${KEY}`, `\${NONE:-x}`, '$A'], `KEY=\${A}`);
  expect(expanded(definition, (name) => ({ A: '$&' })[name])).toMatchObject({
    command: '$&',
    args: [`\${KEY}`, 'x', '$A'],
    env: { KEY: '$&' },
  });
});

test('the narrowest scope that names a server decides', () => {
  const scopes = [
    { values: { 'mcp.servers': 'A b' } },
    { project: '/p', values: { 'mcp.servers': '-a, c' } },
    { agent: '1', values: { 'mcp.servers': withSwitch('a,-b', 'C', false) } },
  ];
  const on = (subject) => ['a', 'b', 'c', 'd'].filter((name) => serverSwitch(name, scopes, subject).on).join('');
  expect([{}, { project: '/p' }, { project: '/p', agent: '1' }].map(on)).toEqual(['ab', 'bc', 'a']);
});

test('agents are listed under their parents, and an orphan at the top', () => {
  const agents = ['a', 'b', 'c<a', 'd<gone', 'e<a', 'f<c'].map((text) => ({ id: text[0], parent: text.split('<')[1] }));
  expect(underParents(agents).map(({ agent, depth }) => agent.id + depth)).toEqual([
    'a0',
    'c1',
    'f2',
    'e1',
    'b0',
    'd0',
  ]);
});

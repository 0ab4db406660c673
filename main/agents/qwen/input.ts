import { randomUUID } from 'node:crypto';
import type { InputBox } from '../../../app/agent/signals';
import type { Screen } from '../../terminal/screen';
import type { Observation, Observer, Typing } from '../adapter';
import { keepAsText } from '../gemini/keep-as-text';
import { pathsOf } from '../shared/records/paths';
import { commandNames } from './commands';
import { INPUT_FILE } from './locations';

const RULE = /^─{3}/;
/** Not `!`: in shell mode Qwen would run a message as a command, even one from its input file. */
const PROMPT = /^[>*]( |$)/;

export const typing: Typing = { readInputBox, interrupt: ['\x1b'] };

export function routes(observation: Observation): Observer['routes'] {
  const path = pathsOf(observation).join(observation.folder, INPUT_FILE);
  // Qwen reads the file again when its start has changed, which the id makes sure of.
  const submit = (text: string): Promise<void> =>
    observation.machine.write(path, `${JSON.stringify({ id: randomUUID(), type: 'submit', text })}\n`);
  return {
    message: async (text) => submit(text.startsWith('/') ? keepAsText(text, await commandNames(observation)) : text),
    compact: (instructions) => submit(`/compress ${instructions}`.trim()),
  };
}

/** An empty box shows a hint or a suggestion. A draft with the cursor at its start looks the same, and comes to no harm. */
function readInputBox({ rows, cursor }: Screen): InputBox {
  const top = rows.findLastIndex(({ text }, y) => y < cursor.y && RULE.test(text));
  const closed = rows.some(({ text }, y) => y > cursor.y && RULE.test(text));
  if (!cursor.visible || top === -1 || !closed || !PROMPT.test(rows[top + 1]?.text ?? '')) return 'hidden';
  return cursor.y === top + 1 && cursor.x === 2 ? 'empty' : 'draft';
}

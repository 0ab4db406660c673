import { randomUUID } from 'node:crypto';
import { Refusal } from '../../../app/refusal';
import { readJsonLines } from '../../machines/json-lines';
import type { Conversation, LaunchPlan, LaunchRequest, Place } from '../adapter';
import { optionValue } from '../shared/launch/option-value';
import { withoutOpeners } from '../shared/launch/without-openers';
import { pathsOf } from '../shared/records/paths';
import { BINDING_FILE, type BindingFile } from './binding';
import { locate, storedConversations } from './locations';
import { preload } from './preload';
import { promptOf, readRecord, USER_MARKER } from './records';

/** The first prompt follows only a description of the working folder, and is seldom longer than this. */
const FIRST_PROMPT_WITHIN = 1024 * 1024;

const GRAMMAR = {
  switches:
    '--accept-raw-output-risk -d --debug --raw-output -s --sandbox --screen-reader --skip-trust -y --yolo'.split(' '),
  openers: '-r --resume --session-id -i --prompt-interactive'.split(' '),
  lists:
    '--admin-policy --allowed-mcp-server-names --allowed-tools -e --extensions --include-directories --policy'.split(
      ' ',
    ),
};

export async function prepare(request: LaunchRequest): Promise<LaunchPlan> {
  const { machine, resume, relaunch } = request;
  const args = relaunch || resume ? withoutOpeners(request.args, GRAMMAR) : request.args;
  if (optionValue(args, '--worktree', '-w') !== undefined) {
    throw new Refusal("Bellows cannot follow Gemini CLI into a worktree of its own. Use Bellows's --worktree instead.");
  }
  if (optionValue(args, '--session-file') !== undefined) {
    throw new Refusal('Bellows cannot follow --session-file. Import it in Gemini CLI first, then resume it by its id.');
  }
  const { id, opened } = resume
    ? { id: resume.id, opened: ['--resume', resume.id, ...args] }
    : await open(request, args);
  const binding: BindingFile = { version: 1, id, readUntil: 0, knownAt: 0, left: false };
  await machine.write(pathsOf(request).join(request.folder, BINDING_FILE), JSON.stringify(binding));
  return { ...(await preload(request)), args: opened, conversation: id };
}

/** Nothing but its id ties a conversation to a launch, so that is settled here. */
async function open(place: Place, args: readonly string[]): Promise<{ id: string; opened: readonly string[] }> {
  const chosen = optionValue(args, '--session-id');
  if (chosen) return { id: chosen, opened: args };
  const asked = optionValue(args, '--resume', '-r');
  if (asked === undefined) {
    const id = randomUUID();
    return { id, opened: ['--session-id', id, ...args] };
  }
  const id = /^(latest|\d*)$/.test(asked) ? await nthConversation(place, Number(asked) || 0) : asked;
  const isResume = (word = ''): boolean => /^(-r|--resume)(=|$)/.test(word);
  const rest = args.filter((word, index) => !isResume(word) && !(word === asked && isResume(args[index - 1])));
  return { id, opened: ['--resume', id, ...rest] };
}

/** Counting from 1, oldest first, as `--list-sessions` does. 0 is the latest. */
async function nthConversation(place: Place, nth: number): Promise<string> {
  const used = [];
  for (const stored of await storedConversations(place))
    if (await hasPrompt(place, stored.transcript)) used.push(stored);
  const found = used.sort((a, b) => a.startedAt - b.startedAt).at(nth - 1);
  if (!found)
    throw new Refusal('Gemini CLI has no such conversation in this folder. Leave out --resume, or give an id.');
  return found.id;
}

async function hasPrompt({ machine }: Place, transcript: string): Promise<boolean> {
  let found = false;
  await readJsonLines(machine, transcript, {
    markers: [USER_MARKER],
    until: FIRST_PROMPT_WITHIN,
    record(record) {
      found ||= promptOf(readRecord(record)) !== null;
    },
  });
  return found || ((await machine.stat(transcript))?.size ?? 0) > FIRST_PROMPT_WITHIN;
}

/** Gemini makes the file at its start, and will not resume one in which nothing was said. */
export async function findTranscript(place: Place, conversation: Conversation): Promise<string | null> {
  const transcript = await locate(place, conversation);
  return transcript && (await hasPrompt(place, transcript)) ? transcript : null;
}

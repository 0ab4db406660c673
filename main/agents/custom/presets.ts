import type { CliDefinition } from '../../../app/settings/cli-definition';
import type { Adapter } from '../adapter';
import { customAdapter } from '.';
import { readDefinition } from './definition';

interface CliPreset extends CliDefinition {
  readonly install: string;
  readonly caveats?: readonly string[];
}

/** None has been run, so none has a pattern. Each resumes by id, and never the latest conversation. */
const written: readonly CliPreset[] = [
  {
    // It is installed as `agent` too, which is a name that other programs have.
    command: 'cursor-agent',
    title: 'Cursor Agent',
    install: 'curl https://cursor.com/install -fsS | bash',
    resumeArgs: '--resume={id}',
    compact: '/compress',
  },
  {
    command: 'agy',
    title: 'Antigravity',
    install: 'curl -fsSL https://antigravity.google/cli/install.sh | bash',
    resumeArgs: '--conversation {id}',
    caveats: ['No compact command is known. It compacts by itself.'],
  },
  {
    command: 'amp',
    title: 'Amp',
    install: 'npm install -g @ampcode/cli',
    resumeArgs: 'threads continue {id}',
    caveats: ['It has no compact command, and compacts by itself when its window is 90% full.'],
  },
  {
    command: 'droid',
    title: 'Factory Droid',
    install: 'npm install -g @factory/cli',
    resumeArgs: '--resume {id}',
    compact: '/compress',
  },
  {
    command: 'auggie',
    title: 'Auggie',
    install: 'npm install -g @augmentcode/auggie',
    resumeArgs: '--resume {id}',
    caveats: ['No compact command is known.'],
  },
  {
    command: 'crush',
    title: 'Crush',
    install: 'npm install -g @charmland/crush',
    resumeArgs: '--session {id}',
    caveats: ['It has no compact command to type. Choose "Summarize Session" in its own palette.'],
  },
  {
    command: 'goose',
    title: 'Goose',
    install: 'curl -fsSL https://github.com/aaif-goose/goose/releases/download/stable/download_cli.sh | bash',
    args: 'session',
    newArgs: '--name {id}',
    resumeArgs: '--resume --name {id}',
    compact: '/compact',
    caveats: ['A database migration tool has the same command. Check the path that was found.'],
  },
  {
    command: 'vibe',
    title: 'Mistral Vibe',
    install: 'uv tool install mistral-vibe',
    resumeArgs: '--resume {id}',
    compact: '/compact',
  },
  {
    command: 'aider',
    title: 'Aider',
    install: 'uv tool install --python 3.12 aider-chat',
    newArgs: '--chat-history-file .aider.{id}.md',
    resumeArgs: '--chat-history-file .aider.{id}.md --restore-chat-history',
    caveats: [
      'It has no compact command.',
      'Each agent keeps its chat history in its own .aider.ID.md, in its folder.',
    ],
  },
  {
    command: 'kiro-cli',
    title: 'Kiro',
    install: 'curl -fsSL https://cli.kiro.dev/install | bash',
    args: 'chat',
    resumeArgs: '--resume-id {id}',
    compact: '/compact',
  },
  {
    command: 'hermes',
    title: 'Hermes',
    install: 'curl -fsSL https://hermes-agent.nousresearch.com/install.sh | bash',
    resumeArgs: '--resume {id}',
    compact: '/compress',
    caveats: ['A JavaScript engine has the same command. Check the path that was found.'],
  },
  {
    command: 'qodercli',
    title: 'Qoder',
    install: 'npm install -g @qoder-ai/qodercli',
    newArgs: '--session-id {id}',
    resumeArgs: '--resume {id}',
    compact: '/compact',
  },
];

export const presets: readonly Adapter[] = written.map(({ install, caveats = [], ...definition }) => {
  const adapter = customAdapter(readDefinition(definition.command, definition));
  return { ...adapter, origin: 'preset', installHint: install, caveats: [...caveats, ...(adapter.caveats ?? [])] };
});

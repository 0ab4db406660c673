import { z } from 'zod';
import { readJsonLines } from '../../machines/json-lines';
import type { LaunchRequest } from '../adapter';
import { type CommandLine, override, parseArguments } from './arguments';
import type { Config } from './config';

const SETTINGS = 'thread_settings_applied';
/** Each sets the sandbox and the approvals at once, and cannot be given beside either. */
const PERMISSION_PRESETS = ['--yolo', '--dangerously-bypass-approvals-and-sandbox', '--full-auto', '--approve-for-me'];

const settingsSchema = z.object({
  model: z.string(),
  reasoning_effort: z.string().nullish(),
  approval_policy: z.unknown(),
  approvals_reviewer: z.string().nullish(),
  permission_profile: z.object({
    type: z.string(),
    file_system: z.object({ entries: z.array(z.object({ access: z.string() })).optional() }).optional(),
  }),
});
type Settings = z.infer<typeof settingsSchema>;

const settingsLine = z.object({
  timestamp: z.string().transform(Date.parse),
  payload: z.object({ type: z.literal(SETTINGS), thread_settings: settingsSchema }),
});

/** `line`, changed so that an agent comes back with the permissions and the model that its user left it with. */
export async function withKeptChoices(request: LaunchRequest, line: CommandLine, config: Config): Promise<CommandLine> {
  const settings = await lastOwnSettings(request);
  if (!settings) return line;
  const { model, reasoning_effort: effort, approval_policy: approvals, approvals_reviewer: reviewer } = settings;
  const sandbox = sandboxOf(settings);
  // A permission profile of the user's own says more than a sandbox's name can.
  const ownProfile = sandbox === 'workspace-write' && config('default_permissions') !== undefined;
  const choices = {
    model,
    model_reasoning_effort: effort,
    approval_policy: approvals,
    approvals_reviewer: reviewer,
    sandbox_mode: ownProfile ? null : sandbox,
  };
  const overrides = Object.entries(choices).flatMap(([key, value]) =>
    typeof value === 'string' ? override(key, JSON.stringify(value)) : [],
  );
  const replaced = ['--model', '--ask-for-approval', ...(sandbox ? ['--sandbox', ...PERMISSION_PRESETS] : [])];
  const others = line.args.filter(({ option }) => !replaced.includes(option ?? ''));
  return { ...line, args: [...others, ...parseArguments(overrides).args] };
}

/** What was chosen in a conversation before this agent took it up does not override the agent's arguments. */
async function lastOwnSettings({ machine, resume, left }: LaunchRequest): Promise<Settings | undefined> {
  if (!resume?.transcript || !left) return undefined;
  let last: Settings | undefined;
  await readJsonLines(machine, resume.transcript, {
    markers: [`"${SETTINGS}"`],
    record(json) {
      const { data } = settingsLine.safeParse(json);
      if (data && data.timestamp >= left.since) last = data.payload.thread_settings;
    },
  });
  return last;
}

function sandboxOf({ permission_profile: { type, file_system: files } }: Settings): string | null {
  if (type === 'disabled') return 'danger-full-access';
  if (type !== 'managed' || !files?.entries) return null;
  return files.entries.some(({ access }) => access === 'write') ? 'workspace-write' : 'read-only';
}

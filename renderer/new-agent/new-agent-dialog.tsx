import './new-agent.css';
import { type ReactNode, useState } from 'react';
import { accountsFor } from '../../app/machines';
import { placeOfProject } from '../../app/projects';
import { DEFAULT_ACCOUNT } from '../../app/protocol/views';
import { Refusal } from '../../app/refusal';
import { parseEnvironment } from '../../app/settings/environment-lines';
import { resolveSetting } from '../../app/settings/resolve';
import { splitWords } from '../../app/settings/words';
import { AccountChoice } from '../accounts/account-choice';
import { shortFolder } from '../agents/wording';
import { KeySetting } from '../chat/key-setting';
import { Field, TextAreaField, TextField } from '../controls/field';
import { FormDialog } from '../dialogs/dialog';
import { call } from '../engine/connection';
import { liveAgents, useWorkspace } from '../engine/workspace';
import { MachineChoice } from '../machines/machine-choice';
import { revealAgent } from '../panes/layout';
import { agentInUse } from '../panes/pane-state';
import { BudgetField } from './budget-field';
import { ConversationChoice } from './conversation-choice';
import { FolderField } from './folder-field';
import { KindChoice, KindFacts } from './kind-choice';
import { projectAround } from './project-around';
import { useInstalledKinds } from './use-installed-kinds';
import { saveWorktreeForm, WorktreeFields, type WorktreeForm } from './worktree-fields';

interface Start {
  readonly folder?: string;
  readonly kind?: string;
}

type Form = Readonly<Record<'kind' | 'folder' | 'name' | 'budget' | 'prompt' | 'args' | 'env', string>> & {
  readonly machine: string | null;
  readonly account?: string;
  readonly resume?: string;
  readonly worktree: WorktreeForm;
};

/** The next agent is most likely to be like the one in use. */
function firstForm({ folder, kind }: Start): Form {
  const view = useWorkspace.getState();
  const like = agentInUse();
  const neighbour = folder === undefined ? like : liveAgents(view).findLast(({ project }) => project === folder);
  // Only a folder here is shortened, since one elsewhere starts with its machine.
  const place = placeOfProject(shortFolder(folder ?? like?.project ?? '', view.host.home));
  return {
    machine: place.machine ?? (neighbour?.clone ? null : neighbour?.machine) ?? null,
    kind: kind ?? like?.kind ?? '',
    folder: place.folder,
    name: '',
    budget: '',
    prompt: '',
    args: '',
    env: '',
    worktree: like?.worktree ? {} : null,
  };
}

export function NewAgentDialog(start: Start): ReactNode {
  const [form, setForm] = useState(() => firstForm(start));
  const { value: kinds, error } = useInstalledKinds(undefined, form.machine);
  const kind = kinds?.find((candidate) => candidate.kind === form.kind) ?? kinds?.find(({ path }) => path !== null);
  const takesPrompt = kind?.capabilities.state !== false;
  const cwd = form.folder.trim();
  const subject = { kind: kind?.kind, project: useWorkspace((view) => projectAround(view, cwd, form.machine)) };
  // Where there is a choice, the account on screen is the one that is used.
  const account = useWorkspace((view) => {
    const usual = resolveSetting('account', view.settings, subject).value;
    return usual || accountsFor(view, subject.kind, form.machine).length > 1
      ? (form.account ?? (usual || DEFAULT_ACCOUNT))
      : undefined;
  });
  const change = (part: Partial<Form>): void => setForm((before) => ({ ...before, ...part }));
  const text = (key: 'name' | 'prompt' | 'args' | 'env' | 'resume') => ({
    value: form[key] ?? '',
    change: (value: string) => change({ [key]: value }),
  });

  const create = async (): Promise<void> => {
    // Enter can be quicker than the list.
    const listed = kinds ?? (await call('kinds.detect', { versions: false, machine: form.machine }));
    const chosen = kind ?? listed.find((candidate) => candidate.kind === form.kind);
    if (!chosen) throw new Refusal('Choose a CLI.');
    if (cwd === '') throw new Refusal('Say which folder the agent works in, such as ~/code/my-project.');
    await saveWorktreeForm(form.machine, cwd, form.worktree);
    const agent = await call('agents.create', {
      kind: chosen.kind,
      machine: form.machine,
      cwd,
      name: form.name.trim() || undefined,
      prompt: chosen.capabilities.state && form.prompt.trim() !== '' ? form.prompt : undefined,
      account: kind && account,
      budget: (chosen.capabilities.spend && form.budget.trim()) || undefined,
      args: splitWords(form.args),
      env: parseEnvironment(form.env),
      resume: form.resume?.trim() || undefined,
      worktree: form.worktree !== null,
    });
    revealAgent(agent.id);
  };

  return (
    <FormDialog title="New agent" width={620} action="Start agent" submit={create}>
      <MachineChoice
        machine={form.machine}
        choose={(machine) => change({ machine, account: undefined, resume: undefined })}
      />
      <FolderField
        machine={form.machine}
        folder={form.folder}
        change={(folder) => change({ folder, resume: undefined })}
      />
      <WorktreeFields
        project={subject.project}
        form={form.worktree}
        change={(worktree) => change({ worktree, resume: undefined })}
      />
      <KindChoice
        kinds={kinds}
        error={error}
        chosen={kind}
        choose={(chosen) => change({ kind: chosen, account: undefined, resume: undefined })}
      />
      {kind?.capabilities.chat && <KeySetting />}
      <div className="field-row">
        <TextField label="Name" {...text('name')} placeholder="Optional" />
        {kind && account !== undefined && (
          <Field label="Account">
            {(id) => (
              <AccountChoice
                id={id}
                kind={kind.kind}
                machine={form.machine}
                value={account}
                onChange={(chosen) => change({ account: chosen, resume: undefined })}
              />
            )}
          </Field>
        )}
        {kind?.capabilities.spend && (
          <BudgetField subject={subject} budget={form.budget} change={(budget) => change({ budget })} />
        )}
      </div>
      {takesPrompt && (
        <TextAreaField
          label="First prompt"
          {...text('prompt')}
          rows={2}
          placeholder="Optional. Sent once the agent is ready."
        />
      )}
      {!form.worktree && kind?.capabilities.resume && kind.capabilities.offers && (
        <TextField
          label="Conversation to resume"
          {...text('resume')}
          placeholder="Optional. The CLI's own id for it."
        />
      )}
      {!form.worktree && kind?.capabilities.resume && !kind.capabilities.offers && cwd !== '' && (
        <ConversationChoice
          kind={kind.kind}
          machine={form.machine}
          cwd={cwd}
          account={account}
          chosen={form.resume}
          choose={(resume) => change({ resume })}
        />
      )}
      {kind && kind.path !== null && <KindFacts kind={kind} />}
      <details className="advanced">
        <summary>Arguments and environment</summary>
        <div className="stack">
          <TextField
            label="Arguments"
            {...text('args')}
            placeholder="Quote as in a shell. They follow the defaults in Settings."
          />
          <TextAreaField
            label="Environment"
            {...text('env')}
            rows={2}
            spellCheck={false}
            placeholder="NAME=value, one on each line"
          />
        </div>
      </details>
    </FormDialog>
  );
}

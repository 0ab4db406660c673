import type { ReactNode } from 'react';
import type { AgentView } from '../../app/protocol/views';
import { resolveSetting } from '../../app/settings/resolve';
import { PRICE_TABLE } from '../../app/usage/price-table';
import { openDialog } from '../dialogs/dialog-state';
import { useWorkspace } from '../engine/workspace';
import { act } from '../notices/toasts';

const PRICED = Object.keys(PRICE_TABLE).filter((model) => model.startsWith('gpt-'));
const ANOTHER = '';

export function openChatSettings(agent: string): void {
  openDialog({ name: 'settings', page: { agent }, section: 'Chat' });
}

export function ModelChoice({ agent: { id, project, kind, cliChoices } }: { agent: AgentView }): ReactNode {
  const model = useWorkspace(
    ({ settings }) => resolveSetting('chat.model', settings, { agent: id, project, kind }, cliChoices).value,
  );
  function choose(value: string): void {
    if (value === ANOTHER) openChatSettings(id);
    else act('settings.set', { key: 'chat.model', value, scope: { agent: id } });
  }
  return (
    <select className="model-choice" aria-label="Model" value={model} onChange={(event) => choose(event.target.value)}>
      {(PRICED.includes(model) ? PRICED : [model, ...PRICED]).map((name) => (
        <option key={name}>{name}</option>
      ))}
      <option value={ANOTHER}>Another…</option>
    </select>
  );
}

import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { formatThreshold, thresholdWarnings } from '../../app/compaction/threshold-choice';
import type { AgentView } from '../../app/protocol/views';
import { formatSize } from '../../app/quantities';
import { type Resolved, resolveSetting } from '../../app/settings/resolve';
import { describeSource } from '../agents/wording';
import { Button } from '../controls/button';
import { useWorkspace } from '../engine/workspace';
import { act, showToast } from '../notices/toasts';
import { ThresholdSlider } from './threshold-slider';

const KEY = 'compaction.threshold';

const APPLIES: Readonly<Record<NonNullable<AgentView['limitApplies']>, string>> = {
  now: 'The CLI restarts in a moment to apply it, and resumes the conversation.',
  'after-turn': 'It applies after this turn.',
  'after-background': 'It applies when background work ends.',
  'next-message': 'It applies on the next message, since a restart now would lose your draft.',
};

type Threshold = Resolved<number | null>;

const inWords = (value: number | null): string => (value === null ? "the CLI's own limit" : formatThreshold(value));

function save(agent: string, { source, text, value }: Threshold): void {
  const tell = ({ name, limitApplies }: AgentView): void =>
    showToast({
      key: `threshold ${agent}`,
      tone: 'muted',
      title: `${name} compacts at ${inWords(value)}`,
      body: limitApplies ? APPLIES[limitApplies] : undefined,
    });
  act('settings.set', { key: KEY, value: source === 'agent' ? text : null, scope: { agent } }, () =>
    act('agents.get', { agent }, tell),
  );
}

/** Sets one agent's threshold. A change restarts its CLI, so only the last choice is saved, as this goes away. */
export function ThresholdControl({ agent }: { agent: AgentView }): ReactNode {
  const { id, project, kind, cliChoices, context, threshold, limitApplies } = agent;
  const scopes = useWorkspace((view) => view.settings);
  const stored = resolveSetting(KEY, scopes, { agent: id, project, kind }, cliChoices);
  const inherited = resolveSetting(KEY, scopes, { project, kind }, cliChoices);
  const auto = resolveSetting('compaction.auto', scopes, { agent: id, project, kind }, cliChoices);

  const [choice, setChoice] = useState<Threshold | null>(null);
  const shown = choice ?? stored;
  const saveChoice = useEffectEvent(() => choice && save(id, choice));
  useEffect(() => () => void saveChoice(), []);
  const choose = (value: number | null): void =>
    setChoice(value === stored.value ? null : { value, text: String(value ?? 'off'), source: 'agent' });

  const firesSooner = !choice && threshold !== null && threshold.value !== stored.value;
  return (
    <section className="threshold stack" aria-label="Threshold">
      <p>
        Compact at <b>{inWords(shown.value)}</b>
        <span className="note verbatim"> · {describeSource(shown)}</span>
      </p>
      <ThresholdSlider value={shown.value} onChange={choose} />
      <div className="threshold-notes note" role="status">
        {!auto.value && <Warning>Automatic compaction is off, {describeSource(auto)}.</Warning>}
        {auto.value && thresholdWarnings(shown.value, context).map((text) => <Warning key={text}>{text}</Warning>)}
        {choice && <p>Saved when you close this panel.</p>}
        {!choice && limitApplies && <p>{APPLIES[limitApplies]}</p>}
        {firesSooner && (
          <p>
            {limitApplies ? 'Until then' : 'With this model'} it compacts at {formatSize(threshold.value)}.
          </p>
        )}
        {shown.source === 'agent' && (
          <Button look="quiet" onClick={() => setChoice(stored.source === 'agent' ? inherited : null)}>
            Back to {inWords(inherited.value)}, {describeSource(inherited)}
          </Button>
        )}
      </div>
    </section>
  );
}

function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="warning" data-tone="warning">
      <TriangleAlert size={13} />
      <span>{children}</span>
    </p>
  );
}
